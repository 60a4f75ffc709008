package org.zesd.internal.server.launch;

/** Why nothing can be made of what a caller has said. The message names the cause. */
public final class Rejection extends RuntimeException {
  /** Whose the fault is. */
  public enum Kind {
    /** A value is malformed. */
    BAD_VALUE,
    /** The values are sound, and do not fit this node. */
    CONFLICT,
    /** The daemon lacks something for now. */
    NOT_NOW
  }

  private final Kind kind;

  Rejection(Kind kind, String cause) {
    super(cause, null, false, false);
    this.kind = kind;
  }

  static Rejection badValue(String cause) {
    return new Rejection(Kind.BAD_VALUE, cause);
  }

  static Rejection conflict(String cause) {
    return new Rejection(Kind.CONFLICT, cause);
  }

  public Kind kind() {
    return kind;
  }
}
