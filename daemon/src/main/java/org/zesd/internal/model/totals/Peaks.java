package org.zesd.internal.model.totals;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * The highest value since any time, from a short list: a value matters only until a later one is as
 * high. Its lists are never changed.
 *
 * @param falling older values, each higher than all that came after it
 * @param recent the newest values, all of them, so that a report can leave out those after its end
 */
public record Peaks(List<Peak> falling, List<Peak> recent) {
  static final Peaks NONE = new Peaks(List.of(), List.of());
  private static final int MAX_FALLING = 48;
  private static final int MAX_RECENT = 8;

  /**
   * A value that was measured from one time to another.
   *
   * @param lastFrom when the last of the lower values began that were dropped in its favour
   */
  public record Peak(long from, long to, double value, long lastFrom) {}

  Peaks then(long from, long to, double value) {
    List<Peak> newest = new ArrayList<>(MAX_RECENT + 1);
    newest.addAll(recent);
    newest.add(new Peak(from, to, value, from));
    return new Peaks(newest.size() > MAX_RECENT ? fallingWith(newest.remove(0)) : falling, newest);
  }

  private List<Peak> fallingWith(Peak peak) {
    List<Peak> kept = new ArrayList<>(falling.size() + 1);
    for (int i = 0; i < falling.size() && falling.get(i).value > peak.value; i++) {
      kept.add(falling.get(i));
    }
    kept.add(peak);
    if (kept.size() > MAX_FALLING) {
      int closest = 0;
      for (int i = 1; i < MAX_FALLING; i++) {
        closest = drop(kept, i) < drop(kept, closest) ? i : closest;
      }
      Peak higher = kept.get(closest);
      kept.set(
          closest,
          new Peak(higher.from, higher.to, higher.value, kept.remove(closest + 1).lastFrom));
    }
    return kept;
  }

  private static double drop(List<Peak> peaks, int index) {
    return peaks.get(index).value - peaks.get(index + 1).value;
  }

  /** Of the values measured wholly between the two times. Empty if none was, or it is forgotten. */
  public OptionalDouble between(long start, long end) {
    Optional<Peak> older = falling.stream().filter(peak -> peak.lastFrom >= start).findFirst();
    OptionalDouble highest =
        Stream.concat(older.stream(), recent.stream())
            .filter(peak -> peak.from >= start && peak.to <= end)
            .mapToDouble(Peak::value)
            .max();
    boolean inDoubt =
        older
            .filter(peak -> peak.from < start || peak.to > end)
            .filter(peak -> peak.value > highest.orElse(-1))
            .isPresent();
    return inDoubt ? OptionalDouble.empty() : highest;
  }
}
