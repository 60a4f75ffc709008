/** What has happened on the node: found by comparing snapshots, and kept in the run folder. */
@NullMarked
package org.zesd.internal.server.events;

import org.jspecify.annotations.NullMarked;
