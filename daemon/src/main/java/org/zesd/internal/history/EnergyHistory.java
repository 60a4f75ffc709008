package org.zesd.internal.history;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.zesd.internal.energy.Point;
import org.zesd.internal.energy.Tally;
import org.zesd.internal.readings.Part;
import org.zesd.internal.snapshot.DeviceSnapshot;
import org.zesd.internal.snapshot.Snapshot;

/** Each total at any recent time. It holds only what the ledger has saved. */
public final class EnergyHistory {
  private static final int RECENT_POINTS = 32;

  /** Every sample for a short while, and one a second for ten minutes. */
  private record Tracks(String epoch, Track recent, Track thinned) {}

  private final Map<String, Tracks> byId = new HashMap<>();

  private final long widestNanos;

  public EnergyHistory(Duration interval) {
    widestNanos = 3 * Math.max(interval.toNanos(), Duration.ofSeconds(1).toNanos());
  }

  public synchronized void add(Snapshot snapshot) {
    for (DeviceSnapshot device : snapshot.devices()) {
      device.tallies().forEach((tile, tally) -> add(Part.ofTile(tile).ownerId(device.id()), tally));
    }
  }

  private void add(String id, Tally tally) {
    Tracks tracks = byId.get(id);
    if (tracks == null || !tracks.epoch().equals(tally.epoch())) {
      tracks =
          new Tracks(
              tally.epoch(),
              new Track(RECENT_POINTS, 0),
              new Track(ReadingHistory.POINTS * 11 / 10, ReadingHistory.SPACING_NANOS));
      byId.put(id, tracks);
    }
    for (Point point : List.of(tally.before(), tally.newest())) {
      tracks.recent().add(point);
      tracks.thinned().add(point);
    }
  }

  /** Empty if the time is before what is known of that epoch. */
  public synchronized Optional<Point> at(String id, String epoch, long nanos) {
    return Optional.ofNullable(byId.get(id))
        .filter(tracks -> tracks.epoch().equals(epoch))
        .flatMap(
            tracks ->
                tracks
                    .recent()
                    .at(nanos, widestNanos)
                    .or(() -> tracks.thinned().at(nanos, widestNanos)));
  }
}
