/** Checks each link from a GPU's device node to the daemon's socket. */
@NullMarked
package org.zesd.internal.cli.doctor;

import org.jspecify.annotations.NullMarked;
