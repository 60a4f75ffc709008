/** Joules per job: marks, the reports between two of them, and sums over nodes. */
@NullMarked
package org.zesd.internal.cli.energy;

import org.jspecify.annotations.NullMarked;
