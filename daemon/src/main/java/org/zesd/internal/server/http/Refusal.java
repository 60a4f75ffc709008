package org.zesd.internal.server.http;

import io.javalin.http.Context;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Text;

/**
 * A request that cannot be served, answered with an RFC 9457 problem document, or with only its
 * detail for a client that accepts nothing but plain text.
 */
public final class Refusal extends RuntimeException implements Answer {
  private static final String TYPE = "application/problem+json";

  private final int status;
  private final String allowed;

  public Refusal(int status, String detail) {
    this(status, detail, "");
  }

  private Refusal(int status, String detail, String allowed) {
    super(detail, null, false, false);
    this.status = status;
    this.allowed = allowed;
  }

  static Refusal allowing(String methods, String detail) {
    return new Refusal(405, detail, methods);
  }

  int status() {
    return status;
  }

  @Override
  public CompletableFuture<?> write(Context context) {
    context.status(status);
    advise(context::header);
    return body(context.header("Accept")).writeUncounted(context);
  }

  /** For a request that has not reached the routes. */
  void sendAndClose(Response response, Callback callback) {
    response.setStatus(status);
    advise(response.getHeaders()::put);
    Body body = body(response.getRequest().getHeaders().get("Accept"));
    response.getHeaders().put("Content-Type", body.contentType()).put("Connection", "close");
    response.write(true, ByteBuffer.wrap(body.bytes()), callback);
  }

  private void advise(BiConsumer<String, String> header) {
    switch (status) {
      case 401 -> header.accept("WWW-Authenticate", "Bearer");
      case 405 -> header.accept("Allow", allowed);
      case 503 -> header.accept("Retry-After", "1");
      default -> {}
    }
  }

  private Body body(@Nullable String accept) {
    if ("text/plain".equals(accept)) {
      return Body.text(Text.printable(getMessage()) + "\n");
    }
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
