/** The commands, and their text. */
@NullMarked
package org.zesd.internal.cli;

import org.jspecify.annotations.NullMarked;
