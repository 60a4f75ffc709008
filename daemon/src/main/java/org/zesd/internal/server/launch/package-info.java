/**
 * Which GPUs, CPUs and rank a caller has, from its variables; and the gathering of a launch's
 * ranks.
 */
@NullMarked
package org.zesd.internal.server.launch;

import org.jspecify.annotations.NullMarked;
