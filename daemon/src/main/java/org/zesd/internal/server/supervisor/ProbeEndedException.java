package org.zesd.internal.server.supervisor;

import java.time.Duration;

/** A probe that died, went silent or spoke nonsense. The message says which. */
public final class ProbeEndedException extends Exception {
  private final boolean silent;

  public ProbeEndedException(String message) {
    this(message, false);
  }

  private ProbeEndedException(String message, boolean silent) {
    super(message, null, false, false);
    this.silent = silent;
  }

  static ProbeEndedException silent(Duration limit) {
    return new ProbeEndedException(
        "the probe gave no answer within " + limit.toSeconds() + " s", true);
  }

  boolean wasSilent() {
    return silent;
  }
}
