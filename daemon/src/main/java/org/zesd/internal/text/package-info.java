/** Tables and quantities for people. */
@NullMarked
package org.zesd.internal.text;

import org.jspecify.annotations.NullMarked;
