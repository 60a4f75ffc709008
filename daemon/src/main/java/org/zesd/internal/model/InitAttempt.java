package org.zesd.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * What came of trying an init mode.
 *
 * @param answer in words
 * @param obstacle what an update would remove, if anything
 */
public record InitAttempt(String answer, @Nullable Obstacle obstacle) {
  /** The part that is too old for the mode. */
  public enum Obstacle {
    OLD_LOADER,
    OLD_DRIVER
  }

  public static InitAttempt of(String answer) {
    return new InitAttempt(answer, null);
  }
}
