/** Keeps a probe running, asks it for readings on a fixed schedule, and publishes snapshots. */
@NullMarked
package org.zesd.internal.sampler;

import org.jspecify.annotations.NullMarked;
