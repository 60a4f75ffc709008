package org.zesd.internal.http;

import io.javalin.http.Context;
import java.util.concurrent.CompletableFuture;
import org.zesd.internal.json.JsonWriter;

/** A request that cannot be served, answered with an RFC 9457 problem document. */
final class Refusal extends RuntimeException implements Answer {
  private final int status;

  Refusal(int status, String detail) {
    super(detail, null, false, false);
    this.status = status;
  }

  @Override
  public CompletableFuture<?> write(Context context) {
    context.status(status);
    if (status == 503) {
      context.header("Retry-After", "1");
    }
    return body().write(context);
  }

  private Body body() {
    return new Body(
        "application/problem+json",
        JsonWriter.document(
            json ->
                json.field("type", "about:blank")
                    .field("title", org.eclipse.jetty.http.HttpStatus.getMessage(status))
                    .field("status", status)
                    .field("detail", getMessage())));
  }
}
