package org.zesd.internal.model.totals;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The joules of a card or a tile. Its lists are never changed.
 *
 * @param source the power domain that it follows now
 * @param recent the newest points, which after a restart reach back over the gap
 * @param anchors older points from which a lower bound can be counted: the first, and those that
 *     ended a gap
 * @param implausibleNanos when the counter last did what cannot be true, or {@link #NEVER}
 * @param doubtfulJoules what it gained in such samples, which may have been used long before them
 */
public record EnergyTotal(
    String epoch,
    String source,
    List<TotalPoint> recent,
    List<TotalPoint> anchors,
    long implausibleNanos,
    double doubtfulJoules,
    Grain grain,
    Sleep sleep) {
  public static final long NEVER = Long.MIN_VALUE;

  /** The source of a card that has slept ever since it was found. */
  public static final String NO_SOURCE = "";

  private static final int MAX_ANCHORS = 16;

  public static EnergyTotal startingAt(String epoch, String source, TotalPoint first) {
    return new EnergyTotal(
        epoch, source, List.of(first), List.of(first), NEVER, 0, Grain.UNKNOWN, Sleep.NONE);
  }

  /** An epoch's name begins with the milliseconds since 1970 at which it began. */
  public Optional<Instant> epochStart() {
    return Optional.of(epoch)
        .filter(name -> name.matches("[0-9a-z]{1,9}-.*"))
        .map(name -> Instant.ofEpochMilli(Long.parseLong(name, 0, name.indexOf('-'), 36)));
  }

  public TotalPoint newest() {
    return recent.get(recent.size() - 1);
  }

  public EnergyTotal then(String newSource, TotalPoint point, boolean gap, boolean implausible) {
    return new EnergyTotal(
        epoch,
        newSource,
        point.withGap(gap).after(recent),
        gap ? anchorsWith(point) : anchors,
        implausible ? point.nanos() : implausibleNanos,
        doubtfulJoules + (implausible ? Math.max(0, point.amount() - newest().amount()) : 0),
        grain,
        sleep);
  }

  public EnergyTotal with(Grain newGrain, Sleep newSleep) {
    return new EnergyTotal(
        epoch, source, recent, anchors, implausibleNanos, doubtfulJoules, newGrain, newSleep);
  }

  public @Nullable String sourceIfAny() {
    return source.equals(NO_SOURCE) ? null : source;
  }

  /** When there are too many, the one goes whose loss lowers a bound least. */
  private List<TotalPoint> anchorsWith(TotalPoint point) {
    List<TotalPoint> all = new ArrayList<>(anchors);
    all.add(point);
    if (all.size() > MAX_ANCHORS) {
      all.remove(
          (int)
              IntStream.range(0, MAX_ANCHORS)
                  .boxed()
                  .min(Comparator.comparing(i -> all.get(i + 1).amount() - all.get(i).amount()))
                  .orElseThrow());
    }
    return all;
  }
}
