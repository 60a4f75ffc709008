/** {@code zesd top}. */
@NullMarked
package org.zesd.internal.cli.top;

import org.jspecify.annotations.NullMarked;
