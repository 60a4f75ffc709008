/** The immutable view of the node that every output renders. */
@NullMarked
package org.zesd.internal.snapshot;

import org.jspecify.annotations.NullMarked;
