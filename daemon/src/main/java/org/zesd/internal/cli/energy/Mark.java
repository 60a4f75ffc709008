package org.zesd.internal.cli.energy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import org.zesd.internal.client.EnergyReply;
import org.zesd.internal.os.Failure;

/** A node's energy totals at one time. */
public record Mark(
    String node,
    String bootId,
    boolean simulated,
    String at,
    double monotonicSeconds,
    OptionalDouble resolutionSeconds,
    List<MarkedTotal> counters,
    List<String> uncounted) {
  /** What a reply of {@code /v1/energy} selects: whole cards, and the listed tiles of others. */
  public static Mark ofSelected(EnergyReply reply) throws IOException {
    return ofReply(reply, false);
  }

  /** Every card and tile in a reply. They overlap, so this serves only as the end of a report. */
  public static Mark ofAll(EnergyReply reply) throws IOException {
    return ofReply(reply, true);
  }

  private static Mark ofReply(EnergyReply reply, boolean all) throws IOException {
    List<MarkedTotal> counters = new ArrayList<>();
    for (EnergyReply.Entry card : reply.devices()) {
      boolean whole = Objects.equals(card.whole(), true);
      if (all || whole) {
        counters.add(MarkedTotal.of(new Source(card.id(), card.bdf(), card.uuid(), null), card));
      }
      if ((all || !whole) && card.tiles() != null) {
        for (EnergyReply.Entry tile : card.tiles()) {
          counters.add(
              MarkedTotal.of(new Source(tile.id(), card.bdf(), card.uuid(), tile.tile()), tile));
        }
      }
    }
    return of(reply, counters);
  }

  public static Mark read(Path file) {
    try {
      EnergyReply stored = Format.MARK.read(file, EnergyReply.class);
      List<MarkedTotal> counters = new ArrayList<>();
      for (EnergyReply.Entry entry : stored.devices()) {
        Source source = Source.checked(entry.id(), entry.bdf(), entry.uuid(), entry.tile());
        if (counters.stream().anyMatch(other -> other.source().overlaps(source))) {
          throw new IOException("it counts " + source.id() + " twice");
        }
        counters.add(MarkedTotal.of(source, entry));
      }
      return of(stored, counters);
    } catch (IOException e) {
      throw new Failure("cannot read the mark " + file, e);
    }
  }

  private static Mark of(EnergyReply reply, List<MarkedTotal> counters) throws IOException {
    return new Mark(
        reply.node(),
        reply.bootId(),
        reply.simulated(),
        reply.at(),
        Amounts.of("monotonic_seconds", reply.monotonicSeconds()).orElseThrow(),
        Amounts.of("resolution_seconds", reply.resolutionSeconds()),
        counters,
        Objects.requireNonNullElse(reply.uncounted(), List.of()));
  }

  public byte[] toJson() {
    return Format.MARK.write(
        json -> {
          json.field("node", node).field("boot_id", bootId).field("simulated", simulated);
          json.field("at", at).field("monotonic_seconds", monotonicSeconds);
          json.field("resolution_seconds", resolutionSeconds).field("uncounted", uncounted);
          json.objects("devices", counters, counter -> counter.write(json));
        });
  }
}
