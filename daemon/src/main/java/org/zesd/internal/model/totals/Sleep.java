package org.zesd.internal.model.totals;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is known of a card's sleep, in which its total stands still. The ledger does not keep it.
 *
 * @param lastNanos when it was last seen asleep
 */
public record Sleep(long lastNanos, List<Waking> wakings) {
  public static final Sleep NONE = new Sleep(EnergyTotal.NEVER, List.of());
  private static final int MOST_WAKINGS = 64;

  /**
   * What the first sample after a sleep gained. Some of that may be from any time in the sleep.
   *
   * @param isTooMuch whether the card cannot have drawn it all since it woke
   */
  public record Waking(double fromJoules, double gain, boolean isTooMuch) {}

  public Sleep then(Waking waking) {
    return new Sleep(
        lastNanos,
        Stream.concat(
                wakings.stream().skip(wakings.size() < MOST_WAKINGS ? 0 : 1), Stream.of(waking))
            .toList());
  }

  /** The end of the sleep in which the total was the first of these, if that lies between them. */
  public Optional<Waking> between(double startJoules, double endJoules) {
    return wakings.stream()
        .filter(
            waking ->
                Math.abs(waking.fromJoules - startJoules) < 1e-5 && endJoules > startJoules + 1e-5)
        .findFirst();
  }
}
