package org.zesd.internal.server.http;

import io.javalin.http.Context;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Promise;

/** The body of a request. It arrives before the route runs, and no thread waits for it. */
public final class RequestBody {
  private static final int MAX_BYTES = 256 << 10;
  private static final String ATTRIBUTE = RequestBody.class.getName();

  private RequestBody() {}

  public static byte[] of(Context context) {
    return (byte[]) context.req().getAttribute(ATTRIBUTE);
  }

  /** The caller is charged for the body, and for what is made of it, until the reply has gone. */
  static void receive(
      Request request, Response response, Callback callback, Consumer<Callback> then) {
    if (request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING)) {
      throw new Refusal(411, "a body needs a Content-Length");
    } else if (request.getLength() > MAX_BYTES) {
      throw new Refusal(413, "a body can have " + MAX_BYTES + " bytes");
    }
    int length = (int) Math.max(0, request.getLength());
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    var unused = CallerConnection.of(request).quota.holding(request, 3 * length, () -> ended);
    Callback done = Callback.from(() -> ended.complete(true), callback);
    // HeadMeter stops at a body, so no request may follow one.
    response.getHeaders().put(HttpHeader.CONNECTION, "close");
    Content.Source.asByteBuffer(
        request,
        Promise.from(
            body -> {
              request.setAttribute(ATTRIBUTE, BufferUtil.toArray(body));
              then.accept(done);
            },
            gone -> new Refusal(400, "the body is cut short").sendAndClose(response, done)));
  }
}
