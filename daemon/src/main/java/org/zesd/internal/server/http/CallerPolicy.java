package org.zesd.internal.server.http;

import java.util.OptionalLong;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;

/** How one listener, the socket or TCP, tells its callers apart, and what it asks of them. */
interface CallerPolicy {
  OptionalLong uid(EndPoint endPoint);

  CallerQuota join(EndPoint endPoint, OptionalLong uid);

  default Limit connections() {
    return Limit.CONNECTIONS;
  }

  /** Throws a {@link Refusal} if the request may not pass. */
  default void check(Request request) {}
}
