/** What the probe asks the kernel itself: ioctls, /proc and its own privileges. */
@NullMarked
package org.zesd.internal.probe.kernel;

import org.jspecify.annotations.NullMarked;
