package org.zesd.internal.server.energy;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.EnergyPoint;
import org.zesd.internal.model.EnergyTotal;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.readings.Part;

/** Each total at any recent time. It holds only what the ledger has saved. */
public final class EnergyHistory {
  private static final int RECENT_POINTS = 32;
  private static final int THINNED_POINTS = 660;

  /** A little under a second, so that jitter drops no sample of a 1 s schedule. */
  private static final long SPACING_NANOS = 950_000_000;

  /** Every sample for a short while, and one a second for ten minutes. */
  private record Tracks(String epoch, PointRing recent, PointRing thinned) {}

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

  private void add(String id, EnergyTotal tally) {
    Tracks tracks = byId.get(id);
    if (tracks == null || !tracks.epoch().equals(tally.epoch())) {
      tracks =
          new Tracks(
              tally.epoch(),
              new PointRing(RECENT_POINTS, 0),
              new PointRing(THINNED_POINTS, SPACING_NANOS));
      byId.put(id, tracks);
    }
    for (EnergyPoint point : List.of(tally.before(), tally.newest())) {
      tracks.recent().add(point);
      tracks.thinned().add(point);
    }
  }

  /** Empty if the time is before what is known of that epoch. */
  public synchronized Optional<EnergyPoint> at(String id, String epoch, long nanos) {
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
