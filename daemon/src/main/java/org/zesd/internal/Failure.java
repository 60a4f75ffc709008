package org.zesd.internal;

import java.io.IOException;

/** An error for the user: one line that names the cause, and no stack trace. */
public final class Failure extends RuntimeException {
  public Failure(String message) {
    super(message, null, false, false);
  }

  public Failure(String attempt, IOException cause) {
    this(attempt + ": " + Text.cause(cause));
  }
}
