/** Pushes the snapshot to an OpenTelemetry receiver, as protobuf over HTTP. */
@NullMarked
package org.zesd.internal.server.otlp;

import org.jspecify.annotations.NullMarked;
