package org.zesd.internal.server.http;

import io.javalin.http.Context;
import java.util.concurrent.CompletableFuture;

/** What a route answers. Writing it never blocks a thread. */
public interface Answer {
  /** The result completes when the client has it all, or has gone. */
  CompletableFuture<?> write(Context context);

  /** A limit can refuse an answer as it starts. */
  default CompletableFuture<?> writeOrRefuse(Context context) {
    try {
      return write(context);
    } catch (Refusal refusal) {
      return refusal.write(context);
    }
  }
}
