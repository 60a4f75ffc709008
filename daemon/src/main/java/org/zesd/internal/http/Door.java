package org.zesd.internal.http;

import java.util.OptionalLong;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;

/** A way in, the socket or TCP: how it tells callers apart, and what it asks of them. */
abstract class Door extends HttpConnectionFactory {
  Door(HttpConfiguration http) {
    super(http);
  }

  abstract OptionalLong uid(EndPoint endPoint);

  abstract Account join(EndPoint endPoint, OptionalLong uid);

  Limit connections() {
    return Limit.CONNECTIONS;
  }

  /** Throws a {@link Refusal} if the request may not pass. */
  void check(Request request) {}

  @Override
  public Connection newConnection(Connector connector, EndPoint endPoint) {
    return configure(
        new Visit(getHttpConfiguration(), connector, endPoint, this), connector, endPoint);
  }
}
