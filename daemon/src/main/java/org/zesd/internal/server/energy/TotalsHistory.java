package org.zesd.internal.server.energy;

import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.totals.EnergyTotal;
import org.zesd.internal.model.totals.Gauge;
import org.zesd.internal.model.totals.GaugeTotal;
import org.zesd.internal.model.totals.Grain;
import org.zesd.internal.model.totals.PartTotals;
import org.zesd.internal.model.totals.TotalPoint;

/** Each total at any recent time. It holds only what the ledger has saved. */
public final class TotalsHistory {
  private static final int RECENT_POINTS = 32;

  /** Over a minute at the highest rate of reads. It is taken only once somebody measures. */
  private static final int MEASURED_POINTS = 1024;

  private static final int SECONDS_OF_ENERGY = 660;
  private static final int SECONDS_OF_GAUGES = 64;

  /** A little under a second, so that jitter drops no sample of a 1 s schedule. */
  private static final long SPACING_NANOS = 950_000_000;

  /** Every sample for a short while, and one a second for longer. */
  private static final class Track {
    PointRing recent;
    final PointRing thinned;

    Track(int seconds, Duration interval) {
      recent = new PointRing(RECENT_POINTS, 0, interval);
      thinned = new PointRing(seconds, SPACING_NANOS, interval);
    }

    void add(EnergyTotal total) {
      List<TotalPoint> points = total.recent();
      if (!total.grain().between().isEmpty()) {
        recent = recent.withRoomFor(MEASURED_POINTS);
        add(points.subList(0, points.size() - 1));
        for (TotalPoint point : total.grain().between()) {
          recent.add(point, point.nanos() == total.grain().inferredNanos());
        }
      }
      add(points);
    }

    void add(List<TotalPoint> points) {
      for (int i = 0; i < points.size(); i++) {
        recent.add(points.get(i));
        thinned.add(points.get(i));
      }
    }

    Optional<Estimate> at(long nanos) {
      return recent.at(nanos).or(() -> thinned.at(nanos));
    }

    List<TotalPoint> since(long nanos) {
      List<TotalPoint> newer = recent.since(nanos);
      long from = newer.isEmpty() ? nanos : newer.get(0).nanos();
      return from - nanos < 0
          ? newer
          : Stream.concat(
                  thinned.since(nanos).stream().filter(point -> point.nanos() - from < 0),
                  newer.stream())
              .toList();
    }
  }

  private record Tracks(String epoch, Track energy, Map<Gauge, Track> gauges) {}

  private final Map<String, Tracks> byId = new HashMap<>();
  private final Duration interval;

  /** Takes how often a card at work is sampled. */
  public TotalsHistory(Duration interval) {
    this.interval = interval;
  }

  public synchronized void add(Snapshot snapshot) {
    for (DeviceSnapshot device : snapshot.devices()) {
      for (Map.Entry<Integer, PartTotals> part : device.totals().entrySet()) {
        add(Part.ofTile(part.getKey()).ownerId(device.id()), part.getValue());
      }
    }
  }

  private void add(String id, PartTotals totals) {
    Tracks tracks = byId.get(id);
    if (tracks == null || !tracks.epoch().equals(totals.epoch())) {
      tracks =
          new Tracks(
              totals.epoch(), new Track(SECONDS_OF_ENERGY, interval), new EnumMap<>(Gauge.class));
      byId.put(id, tracks);
    }
    if (totals.energy() != null) {
      tracks.energy().add(totals.energy());
    }
    for (Map.Entry<Gauge, GaugeTotal> gauge : totals.gauges().entrySet()) {
      tracks
          .gauges()
          .computeIfAbsent(gauge.getKey(), key -> new Track(SECONDS_OF_GAUGES, interval))
          .add(gauge.getValue().recent());
    }
  }

  /** Empty if the time is before what is known. */
  public synchronized Optional<Estimate> energy(Target target, long nanos) {
    return tracks(target).flatMap(tracks -> tracks.energy().at(nanos));
  }

  /**
   * Its part in the bound of a difference of two totals, each of which has half the counter's lag.
   */
  public synchronized OptionalDouble energyError(Target target, long nanos) {
    Grain grain = target.energy().map(EnergyTotal::grain).orElse(Grain.UNKNOWN);
    return tracks(target)
        .map(Tracks::energy)
        .flatMap(
            track ->
                (track.recent.at(nanos).isPresent() ? track.recent : track.thinned)
                    .error(nanos, grain.mostWatts()))
        .stream()
        .mapToDouble(error -> EnergyAccount.toMicro(error + grain.lagJoules() / 2))
        .findAny();
  }

  /** The samples from just before a time, or all that are known. */
  public synchronized List<TotalPoint> energySince(Target target, long nanos) {
    return tracks(target).map(tracks -> tracks.energy().since(nanos)).orElse(List.of());
  }

  synchronized Optional<Estimate> gauge(Target target, Gauge gauge, long nanos) {
    return tracks(target).map(tracks -> tracks.gauges().get(gauge)).flatMap(own -> own.at(nanos));
  }

  /** The joules at the earliest sample since that time which is still known. */
  synchronized OptionalDouble energyAtMost(Target target, long nanos) {
    Stream<TotalPoint> anchors = target.energy().stream().flatMap(own -> own.anchors().stream());
    Optional<TotalPoint> oldest = tracks(target).flatMap(own -> own.energy().thinned.oldest());
    return DoubleStream.concat(
            energy(target, nanos).stream().flatMapToDouble(then -> then.atMost().stream()),
            Stream.concat(anchors, oldest.stream())
                .filter(point -> point.nanos() - nanos >= 0)
                .mapToDouble(TotalPoint::amount))
        .min();
  }

  private Optional<Tracks> tracks(Target target) {
    return target
        .totals()
        .flatMap(
            totals ->
                Optional.ofNullable(byId.get(target.id()))
                    .filter(tracks -> tracks.epoch().equals(totals.epoch())));
  }
}
