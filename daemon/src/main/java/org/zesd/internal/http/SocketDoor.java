package org.zesd.internal.http;

import java.util.OptionalLong;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.HttpConfiguration;

/** The Unix socket, where a caller is a user, and root has a reserve. */
final class SocketDoor extends Door {
  private final Pool root = new Pool();
  private final Pool users = new Pool();

  SocketDoor(HttpConfiguration http) {
    super(http);
  }

  @Override
  OptionalLong uid(EndPoint endPoint) {
    return Peers.uid(endPoint);
  }

  @Override
  Account join(EndPoint endPoint, OptionalLong uid) {
    return (uid.orElse(-1) == 0 ? root : users).join(uid);
  }
}
