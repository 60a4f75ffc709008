package org.zesd.internal.server.http;

import java.util.OptionalLong;
import org.eclipse.jetty.io.EndPoint;

/** The Unix socket, where a caller is a user, and root has a reserve. */
final class SocketPolicy implements CallerPolicy {
  private final GroupQuota root;
  private final GroupQuota users;

  SocketPolicy(HttpObserver observer) {
    root = new GroupQuota(observer);
    users = new GroupQuota(observer);
  }

  @Override
  public OptionalLong uid(EndPoint endPoint) {
    return Peers.uid(endPoint);
  }

  @Override
  public CallerQuota join(EndPoint endPoint, OptionalLong uid) {
    return (uid.orElse(-1) == 0 ? root : users).join(uid);
  }
}
