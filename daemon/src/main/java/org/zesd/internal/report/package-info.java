/** Marks and reports as they are stored and shown. The server makes them, and commands add them. */
@NullMarked
package org.zesd.internal.report;

import org.jspecify.annotations.NullMarked;
