/** The privileged process: it starts Sysman, finds the devices and runs the lanes. */
@NullMarked
package org.zesd.internal.probe;

import org.jspecify.annotations.NullMarked;
