package org.zesd.internal.server.books;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.totals.Gauge;
import org.zesd.internal.model.totals.TotalPoint;
import org.zesd.internal.report.MarkedTotal;
import org.zesd.internal.report.Source;
import org.zesd.internal.server.energy.Marks;
import org.zesd.internal.server.energy.Reports;
import org.zesd.internal.server.energy.SampleWait;
import org.zesd.internal.server.energy.TotalsHistory;

/** What one snapshot, and the history up to it, say of the devices that jobs hold. */
final class Meters {
  /**
   * After a start, cards and sources get this long to answer before a job is closed without them.
   */
  private static final long STARTING_NANOS = Duration.ofSeconds(90).toNanos();

  final Snapshot snapshot;
  final Workloads workloads;
  final Marks marks;
  final Reports reports;
  private final TotalsHistory history;
  private final long startedNanos;
  private final Map<String, Target> cards = new HashMap<>();

  Meters(Snapshot snapshot, TotalsHistory history, Workloads workloads, long startedNanos) {
    this.workloads = workloads;
    this.snapshot = snapshot;
    this.history = history;
    this.startedNanos = startedNanos;
    this.marks = new Marks(snapshot, history);
    this.reports = new Reports(snapshot, history);
    snapshot.devices().forEach(device -> cards.put(device.identity().key(), Target.of(device)));
  }

  /** For times on another clock than this boot's. */
  Meters withoutDevices() {
    return new Meters(snapshot.only(Set.of()), history, new Workloads(), startedNanos);
  }

  boolean isStarting() {
    return snapshot.nanos() - startedNanos < STARTING_NANOS;
  }

  /** A source that is no longer in use has no jobs now. */
  long listedNanos(Job.Origin origin) {
    return snapshot.listedNanos().getOrDefault(origin, snapshot.nanos());
  }

  Optional<Target> find(Source source) {
    Optional<Target> card = Optional.ofNullable(cards.get(source.card()));
    Integer tile = source.tile();
    return tile == null
        ? card
        : card.flatMap(whole -> whole.tiles().stream().skip(tile).findFirst());
  }

  /** The card of that name and then its tiles, or none if it is not listed. */
  List<Target> partsOf(String card) {
    Target whole = cards.get(card);
    return whole == null ? List.of() : Target.all(List.of(whole.device()));
  }

  /** Whether the card has not answered this daemon yet, and still may. */
  boolean awaits(String card) {
    Target whole = cards.get(card);
    return isStarting()
        && (whole == null
            || !whole.device().facts().up()
            || whole.device().sampledAt() == null
            || whole.get(Reading.ENERGY).reason() == Reason.WARMING_UP);
  }

  boolean hasSampled(String card, long nanos) {
    return new SampleWait(snapshot, nanos).isOverForEnergy(partsOf(card));
  }

  OptionalLong lastSample(String card, long notAfter) {
    return Stream.ofNullable(cards.get(card))
        .flatMap(whole -> history.energySince(whole, notAfter).stream())
        .mapToLong(TotalPoint::nanos)
        .filter(nanos -> nanos <= notAfter)
        .max();
  }

  OptionalLong lastSampleOfTheDaemonBefore(String card) {
    return lastSample(card, startedNanos);
  }

  /** Only what a share needs, since they are written to disk each time that a card is booked. */
  List<MarkedTotal> totals(String card, long nanos) {
    return partsOf(card).stream()
        .map(part -> marks.total(part, nanos).withOnly(Gauge.UTILIZATION))
        .toList();
  }
}
