/** The live view in a terminal. */
@NullMarked
package org.zesd.internal.top;

import org.jspecify.annotations.NullMarked;
