package org.zesd.internal.http;

import org.zesd.internal.json.JsonWriter;

/** A request that cannot be served, answered with an RFC 9457 problem document. */
final class Refusal extends RuntimeException {
  private final int status;

  Refusal(int status, String detail) {
    super(detail, null, false, false);
    this.status = status;
  }

  int status() {
    return status;
  }

  Body body() {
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
