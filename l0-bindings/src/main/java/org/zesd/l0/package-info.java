/**
 * Read-only bindings of Level Zero Sysman. Start at {@link org.zesd.l0.Sysman}.
 *
 * <p>A driver can crash or hang its caller and caches its first init, so use these classes in a
 * process that you can afford to lose.
 */
@NullMarked
package org.zesd.l0;

import org.jspecify.annotations.NullMarked;
