/** {@code zesd serve}: its flags, and the wiring of its parts. */
@NullMarked
package org.zesd.internal.server;

import org.jspecify.annotations.NullMarked;
