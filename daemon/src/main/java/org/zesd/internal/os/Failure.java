package org.zesd.internal.os;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An error for the user: one line that names the cause, and no stack trace. */
public final class Failure extends RuntimeException {
  private final String what;
  private final @Nullable String advice;

  private boolean isWrongUsage;

  /** The caller's arguments are at fault. */
  public static Failure wrongUsage(String message) {
    Failure failure = new Failure(message);
    failure.isWrongUsage = true;
    return failure;
  }

  public Failure(String message) {
    this(message, (String) null);
  }

  public Failure(String attempt, IOException cause) {
    this(attempt + ": " + Text.cause(cause));
  }

  public Failure(String what, @Nullable String advice) {
    super(advice == null ? what : what + "; " + advice, null, false, false);
    this.what = what;
    this.advice = advice;
  }

  /** The message without the advice. */
  public String what() {
    return what;
  }

  public Optional<String> advice() {
    return Optional.ofNullable(advice);
  }

  public boolean isWrongUsage() {
    return isWrongUsage;
  }
}
