package org.zesd.internal.cli.doctor;

import org.jspecify.annotations.Nullable;

/**
 * What one check found.
 *
 * @param link the part of the chain that was checked
 * @param fix what to do about it; null if nothing is wrong
 */
public record CheckResult(String link, State state, String detail, @Nullable String fix) {
  /** A warning costs some readings. A failure costs a card, or all of them. */
  public enum State {
    OK,
    WARNING,
    FAILURE
  }

  public static CheckResult ok(String link, String detail) {
    return new CheckResult(link, State.OK, detail, null);
  }

  public static CheckResult warning(String link, String detail, String fix) {
    return new CheckResult(link, State.WARNING, detail, fix);
  }

  public static CheckResult failure(String link, String detail, String fix) {
    return new CheckResult(link, State.FAILURE, detail, fix);
  }

  static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
