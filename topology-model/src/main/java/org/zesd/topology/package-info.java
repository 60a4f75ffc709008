/**
 * An immutable model of a node's devices, tiles and links, read from and written as hwloc XML.
 * Start at {@link org.zesd.topology.Topology}.
 */
@NullMarked
package org.zesd.topology;

import org.jspecify.annotations.NullMarked;
