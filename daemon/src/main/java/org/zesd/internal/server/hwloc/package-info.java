/** Reads the host from lstopo, and publishes topology.xml. */
@NullMarked
package org.zesd.internal.server.hwloc;

import org.jspecify.annotations.NullMarked;
