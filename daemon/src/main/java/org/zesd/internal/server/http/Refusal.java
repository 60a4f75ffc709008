package org.zesd.internal.server.http;

import io.javalin.http.Context;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.zesd.internal.json.JsonWriter;

/** A request that cannot be served, answered with an RFC 9457 problem document. */
public final class Refusal extends RuntimeException implements Answer {
  private static final String TYPE = "application/problem+json";

  private final int status;

  public Refusal(int status, String detail) {
    super(detail, null, false, false);
    this.status = status;
  }

  int status() {
    return status;
  }

  @Override
  public CompletableFuture<?> write(Context context) {
    context.status(status);
    advise(context::header);
    return body().writeUncounted(context);
  }

  /** For a request that has not reached the routes. */
  void sendAndClose(Response response, Callback callback) {
    response.setStatus(status);
    advise(response.getHeaders()::put);
    response.getHeaders().put("Content-Type", TYPE).put("Connection", "close");
    response.write(true, ByteBuffer.wrap(body().bytes()), callback);
  }

  private void advise(BiConsumer<String, String> header) {
    switch (status) {
      case 401 -> header.accept("WWW-Authenticate", "Bearer");
      case 405 -> header.accept("Allow", "GET, HEAD");
      case 503 -> header.accept("Retry-After", "1");
      default -> {}
    }
  }

  private Body body() {
    return new Body(
        TYPE,
        JsonWriter.document(
            json ->
                json.field("type", "about:blank")
                    .field("title", org.eclipse.jetty.http.HttpStatus.getMessage(status))
                    .field("status", status)
                    .field("detail", getMessage())));
  }
}
