/** Turns the driver's raw energy counters into totals that never fall. */
@NullMarked
package org.zesd.internal.energy;

import org.jspecify.annotations.NullMarked;
