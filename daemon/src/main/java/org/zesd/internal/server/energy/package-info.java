/** Turns the driver's raw energy counters into totals that never fall, and keeps their past. */
@NullMarked
package org.zesd.internal.server.energy;

import org.jspecify.annotations.NullMarked;
