/** The disposable process that alone touches the driver. It loads no server or logging classes. */
@NullMarked
package org.zesd.internal.probe;

import org.jspecify.annotations.NullMarked;
