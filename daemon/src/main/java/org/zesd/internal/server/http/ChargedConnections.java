package org.zesd.internal.server.http;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;

/** Makes Jetty's own HTTP connections, each with a {@link CallerConnection} that watches it. */
final class ChargedConnections extends HttpConnectionFactory {
  private final CallerPolicy policy;

  ChargedConnections(HttpConfiguration http, CallerPolicy policy) {
    super(http);
    this.policy = policy;
  }

  @Override
  public Connection newConnection(Connector connector, EndPoint endPoint) {
    CallerConnection caller = new CallerConnection(endPoint, policy);
    Connection connection = super.newConnection(connector, readThrough(caller, endPoint));
    ((ConnectionMetaData) connection).setAttribute(CallerConnection.ATTRIBUTE, caller);
    connection.addEventListener(caller);
    return connection;
  }

  /** A proxy passes on whatever methods a later Jetty adds, which a wrapper class would not. */
  private static EndPoint readThrough(CallerConnection caller, EndPoint endPoint) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("fill")) {
            return caller.fill((ByteBuffer) arguments[0]);
          }
          try {
            return method.invoke(endPoint, arguments);
          } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
          }
        };
    return (EndPoint)
        Proxy.newProxyInstance(
            EndPoint.class.getClassLoader(), new Class<?>[] {EndPoint.class}, handler);
  }
}
