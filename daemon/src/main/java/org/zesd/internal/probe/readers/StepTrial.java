package org.zesd.internal.probe.readers;

import java.util.List;
import java.util.OptionalDouble;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.model.totals.Grain;

/** Finds out whether an energy counter moves in steps, by reading it twice in a moment. */
final class StepTrial {
  static final long PAUSE_NANOS = 2_000_000;

  /** A counter of ten steps a second passes one trial in ten at most. */
  private static final int PASSES = 4;

  /** An idle card may take a moment to use a counter's smallest unit. */
  private static final int ROUNDS_UNTIL_RETRY = 60;

  private int passes;
  private long nextRound;

  boolean isDue(long round) {
    return passes < PASSES && round >= nextRound;
  }

  void learn(long round, List<Sample> before, List<Sample> after, long nanos) {
    for (Sample first : before) {
      boolean stood =
          after.stream()
              .anyMatch(
                  second -> second.part().equals(first.part()) && second.hasTheValueOf(first));
      if (stood) {
        passes = 0;
        nextRound = round + ROUNDS_UNTIL_RETRY;
      } else if ((double) nanos / 1e9 <= Grain.SMOOTH_SECONDS) {
        passes++;
      }
    }
  }

  /** Empty until it has shown either. */
  OptionalDouble seconds() {
    if (passes >= PASSES) {
      return OptionalDouble.of(Grain.SMOOTH_SECONDS);
    }
    return nextRound > 0 ? OptionalDouble.of(Grain.STEP_SECONDS) : OptionalDouble.empty();
  }
}
