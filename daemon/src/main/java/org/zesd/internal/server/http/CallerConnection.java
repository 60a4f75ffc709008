package org.zesd.internal.server.http;

import io.javalin.http.Context;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** One connection, charged to its caller. */
public final class CallerConnection implements Connection.Listener {
  static final String ATTRIBUTE = CallerConnection.class.getName();
  private static final long REFUSED_IDLE_MILLIS = 2000;

  final CallerPolicy policy;
  final CallerQuota quota;
  private final EndPoint endPoint;
  private final OptionalLong uid;
  private final HeadMeter heads = new HeadMeter();
  private final Set<Limit> held = EnumSet.noneOf(Limit.class);
  private boolean closed;
  private volatile @Nullable Limit exceeded;

  CallerConnection(EndPoint endPoint, CallerPolicy policy) {
    this.endPoint = endPoint;
    this.policy = policy;
    this.uid = policy.uid(endPoint);
    this.quota = policy.join(endPoint, uid);
  }

  static CallerConnection of(Request request) {
    return (CallerConnection) request.getConnectionMetaData().getAttribute(ATTRIBUTE);
  }

  public static CallerConnection of(Context context) {
    return of(ServletContextRequest.getServletContextRequest(context.req()));
  }

  /** Present on the Unix socket. */
  public OptionalLong uid() {
    return uid;
  }

  /** Counts a request as waiting for a sample until the work ends, or refuses it. */
  public CompletableFuture<?> waitFor(Supplier<CompletableFuture<?>> work) {
    return quota.during(Limit.WAITING, work);
  }

  void cutOff(String limit) {
    quota.pool.observer.refused().accept(limit);
    endPoint.close();
  }

  /** The limit that this connection is past, if any. */
  @Nullable Limit exceeded() {
    return exceeded;
  }

  @Override
  public void onOpened(Connection connection) {
    if (!take(policy.connections())) {
      exceeded = policy.connections();
      endPoint.setIdleTimeout(REFUSED_IDLE_MILLIS);
      if (!take(Limit.REFUSED_CONNECTIONS)) {
        endPoint.close();
      }
    }
  }

  /** Reads for the parser. A head that is too much, and not yet whole, ends the connection. */
  int fill(ByteBuffer buffer) throws IOException {
    int count = endPoint.fill(buffer);
    if (count > 0) {
      heads.scan(buffer, buffer.limit() - count);
      boolean unaffordable = heads.wasLarge() && !take(Limit.LARGE_HEADS);
      exceeded = unaffordable ? Limit.LARGE_HEADS : exceeded;
      if ((unaffordable && heads.isInAHead()) || heads.hasTooManyHeaders()) {
        buffer.limit(buffer.limit() - count);
        endPoint.close();
        return -1;
      }
    }
    return count;
  }

  @Override
  public void onClosed(Connection connection) {
    synchronized (held) {
      if (!closed) {
        closed = true;
        held.forEach(quota::release);
        quota.pool.leave(quota);
      }
    }
  }

  private boolean take(Limit limit) {
    synchronized (held) {
      return held.contains(limit) || (!closed && quota.take(limit) && held.add(limit));
    }
  }
}
