/** Files, sysfs, subprocesses, clocks and safe text. It knows nothing of zesd's model. */
@NullMarked
package org.zesd.internal.os;

import org.jspecify.annotations.NullMarked;
