/** Renders a snapshot as JSON and as metrics. Nothing here knows HTTP or asks a driver. */
@NullMarked
package org.zesd.internal.render;

import org.jspecify.annotations.NullMarked;
