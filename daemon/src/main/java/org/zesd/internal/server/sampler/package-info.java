/** Asks for readings at each tick, makes the snapshot, and hands it to the outputs. */
@NullMarked
package org.zesd.internal.server.sampler;

import org.jspecify.annotations.NullMarked;
