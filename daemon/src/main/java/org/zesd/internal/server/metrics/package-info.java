/** The snapshot and the daemon's own work, for Prometheus. */
@NullMarked
package org.zesd.internal.server.metrics;

import org.jspecify.annotations.NullMarked;
