/** What the probe, the server and the clients all speak of: devices, snapshots and problems. */
@NullMarked
package org.zesd.internal.model;

import org.jspecify.annotations.NullMarked;
