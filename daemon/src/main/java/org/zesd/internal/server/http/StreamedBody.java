package org.zesd.internal.server.http;

import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.ee10.servlet.HttpOutput;
import org.eclipse.jetty.util.Callback;

/** JSON that is rendered as fast as the client reads it. */
public record StreamedBody(InputStream json, int heldBytes) implements Answer {

  @Override
  public CompletableFuture<?> write(Context context) {
    return CallerConnection.of(context).quota.holding(this, heldBytes, () -> stream(context));
  }

  private CompletableFuture<?> stream(Context context) {
    context.res().setContentType("application/json");
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    try {
      ((HttpOutput) context.res().getOutputStream())
          .sendContent(
              json, Callback.from(() -> done.complete(true), gone -> done.complete(false)));
    } catch (IOException e) {
      done.complete(false);
    }
    return done;
  }
}
