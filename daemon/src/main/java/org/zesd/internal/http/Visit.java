package org.zesd.internal.http;

import io.javalin.http.Context;
import java.util.EnumSet;
import java.util.OptionalLong;
import java.util.Set;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.internal.HttpConnection;
import org.jspecify.annotations.Nullable;

/**
 * One connection, charged to its caller. It extends Jetty's own class, since nothing else sees a
 * request whose head is never finished.
 */
final class Visit extends HttpConnection {
  private static final int MAX_HEADERS = 48;
  private static final int SMALL_HEAD_BYTES = 1024;
  private static final long REFUSED_IDLE_MILLIS = 2000;

  /** Present on the Unix socket. */
  final OptionalLong uid;

  final Door door;
  final Account account;

  private final Set<Limit> held = EnumSet.noneOf(Limit.class);
  private boolean closed;
  private volatile @Nullable Limit exceeded;

  Visit(HttpConfiguration http, Connector connector, EndPoint endPoint, Door door) {
    super(http, connector, endPoint);
    this.door = door;
    this.uid = door.uid(endPoint);
    this.account = door.join(endPoint, uid);
  }

  static Visit of(Request request) {
    return (Visit) request.getConnectionMetaData().getConnection();
  }

  static Visit of(Context context) {
    return of(request(context));
  }

  static Request request(Context context) {
    return ServletContextRequest.getServletContextRequest(context.req());
  }

  /** The limit that this connection is past, if any. */
  @Nullable Limit exceeded() {
    return exceeded;
  }

  @Override
  public void onOpen() {
    if (!take(door.connections())) {
      exceeded = door.connections();
      getEndPoint().setIdleTimeout(REFUSED_IDLE_MILLIS);
    }
    super.onOpen();
    if (exceeded != null && !take(Limit.REFUSED_CONNECTIONS)) {
      getEndPoint().close();
    }
  }

  @Override
  public void onFillable() {
    super.onFillable();
    if (getParser().inHeaderState() && !affordsHead()) {
      getEndPoint().close();
    }
  }

  @Override
  public void onClose(Throwable cause) {
    synchronized (held) {
      if (!closed) {
        closed = true;
        held.forEach(account::release);
        account.pool.leave(account);
      }
    }
    super.onClose(cause);
  }

  private boolean affordsHead() {
    return getParser().getHeaderLength() <= SMALL_HEAD_BYTES || take(Limit.LARGE_HEADS);
  }

  private boolean take(Limit limit) {
    synchronized (held) {
      return held.contains(limit) || (!closed && account.take(limit) && held.add(limit));
    }
  }

  @Override
  protected RequestHandler newRequestHandler() {
    return new RequestHandler() {
      private int headers;

      @Override
      public void parsedHeader(HttpField field) {
        if (++headers > MAX_HEADERS) {
          throw new HttpException.RuntimeException(431, "more than " + MAX_HEADERS + " headers");
        }
        // Nothing here reads cookies, and the servlet layer would parse them.
        if (field.getHeader() != HttpHeader.COOKIE) {
          super.parsedHeader(field);
        }
      }

      @Override
      public boolean headerComplete() {
        headers = 0;
        if (!affordsHead()) {
          exceeded = Limit.LARGE_HEADS;
        }
        return super.headerComplete();
      }
    };
  }
}
