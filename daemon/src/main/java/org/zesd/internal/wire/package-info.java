/** The frames between the server and the probe. Neither side trusts what the other sends. */
@NullMarked
package org.zesd.internal.wire;

import org.jspecify.annotations.NullMarked;
