package org.zesd.internal.server.http;

import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;

/** Stands before the routes: refuses what they must not see, and has callers take turns. */
final class RequestFilter extends Handler.Wrapper {
  static final int MAX_HEAD_BYTES = 8192;
  private static final int MAX_QUERY_BYTES = 4096;
  private static final int MAX_PARAMETERS = 48;
  private static final Pattern BAD_ESCAPE = Pattern.compile("%(?![0-9a-fA-F]{2})");

  private final HttpObserver observer;

  private final Set<String> pathsWithBody;

  RequestFilter(HttpObserver observer, Set<String> pathsWithBody) {
    this.pathsWithBody = pathsWithBody;
    this.observer = observer;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    CallerConnection caller = CallerConnection.of(request);
    try {
      Limit exceeded = caller.exceeded();
      if (exceeded != null) {
        throw exceeded.refusal();
      }
      caller.policy.check(request);
      checkKind(request);
      if (request.getHttpURI().getQuery() != null) {
        checkQuery(request.getHttpURI().getQuery());
      }
      if (takesBody(request)) {
        RequestBody.receive(request, response, callback, done -> enqueue(request, response, done));
      } else {
        enqueue(request, response, callback);
      }
    } catch (Refusal refusal) {
      refuse(refusal, response, callback);
    }
    return true;
  }

  private boolean takesBody(Request request) {
    return pathsWithBody.contains(request.getHttpURI().getPath());
  }

  private void enqueue(Request request, Response response, Callback callback) {
    CallerConnection.of(request)
        .quota
        .queue
        .run(() -> pass(withoutCookies(request), response, callback), getServer().getThreadPool());
  }

  private void pass(Request request, Response response, Callback callback) {
    try {
      if (!super.handle(request, response, callback)) {
        refuse(new Refusal(404, "there is no such route; try /v1/devices"), response, callback);
      }
    } catch (Exception e) {
      callback.failed(e);
    }
  }

  private void refuse(Refusal refusal, Response response, Callback callback) {
    observer.answered().accept(HttpObserver.NO_ROUTE, refusal.status());
    refusal.sendAndClose(response, callback);
  }

  /** Nothing here reads cookies, and the servlet layer would parse them. */
  private static Request withoutCookies(Request request) {
    if (!request.getHeaders().contains(HttpHeader.COOKIE)) {
      return request;
    }
    HttpFields others =
        HttpFields.build(request.getHeaders()).remove(HttpHeader.COOKIE).asImmutable();
    return new Request.Wrapper(request) {
      @Override
      public HttpFields getHeaders() {
        return others;
      }
    };
  }

  private void checkKind(Request request) {
    if (request.getHeaders().size() > HeadMeter.MAX_HEADERS) {
      throw new Refusal(431, "a request can have " + HeadMeter.MAX_HEADERS + " headers");
    } else if (takesBody(request) && !request.getMethod().equals("POST")) {
      throw Refusal.allowing("POST", "this route takes a body: use POST");
    } else if (!takesBody(request) && !Set.of("GET", "HEAD").contains(request.getMethod())) {
      throw Refusal.allowing("GET, HEAD", "zesd only reads: use GET or HEAD");
    } else if (request.getHeaders().contains(HttpHeader.SEC_WEBSOCKET_KEY)
        || request.getHeaders().contains(HttpHeader.UPGRADE, "websocket")) {
      throw new Refusal(400, "zesd has no WebSocket; /v1/stream has server-sent events");
    } else if (!takesBody(request)
        && (request.getLength() > 0
            || request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING))) {
      throw new Refusal(413, "a request must have no body");
    }
  }

  private static void checkQuery(String query) {
    if (query.length() > MAX_QUERY_BYTES
        || query.chars().filter(c -> c == '&').count() >= MAX_PARAMETERS) {
      throw new Refusal(
          414,
          "a query can have " + MAX_QUERY_BYTES + " bytes and " + MAX_PARAMETERS + " parameters");
    } else if (BAD_ESCAPE.matcher(query).find()) {
      throw new Refusal(400, "the query is not well-encoded: a % needs two hex digits");
    }
  }

  /** Jetty's own refusals. It blames itself, with a 501 or 505, for what it does not know. */
  boolean explain(Request request, Response response, Callback callback) {
    int status = response.getStatus();
    Object cause = request.getAttribute(ErrorHandler.ERROR_MESSAGE);
    String detail =
        switch (status) {
          case 414, 431 ->
              "a request can have " + MAX_HEAD_BYTES + " bytes before its body: " + cause;
          case 500 -> "a fault in zesd";
          default -> "the request is malformed: " + cause;
        };
    refuse(new Refusal(status == 501 || status == 505 ? 400 : status, detail), response, callback);
    return true;
  }
}
