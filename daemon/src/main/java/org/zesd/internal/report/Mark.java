package org.zesd.internal.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;

/**
 * A node's totals at one time.
 *
 * @param uncounted the cards that the caller can use and the daemon cannot read
 * @param neighbours the card and the other tiles of each tile that is counted
 * @param phases those since the mark, as far as they have been added
 */
public record Mark(
    String node,
    String bootId,
    boolean simulated,
    String at,
    double monotonicSeconds,
    OptionalDouble resolutionSeconds,
    List<MarkedTotal> totals,
    List<String> uncounted,
    List<MarkedTotal> neighbours,
    List<PhaseTally> phases) {

  public static Mark parse(byte[] bytes) throws IOException {
    JsonFields json = Format.MARK.parse(bytes);
    List<MarkedTotal> totals = new ArrayList<>();
    CountedDevices counted = new CountedDevices();
    for (JsonFields device : json.list("devices", JsonFields.class)) {
      MarkedTotal total = MarkedTotal.read(device);
      if (!counted.add(total.source())) {
        throw new IOException("it counts " + total.source().id() + " twice");
      }
      totals.add(total);
    }
    return new Mark(
        json.get("node", String.class),
        json.get("boot_id", String.class),
        json.get("simulated", Boolean.class),
        json.get("at", String.class),
        json.requiredAmount("monotonic_seconds"),
        json.amount("resolution_seconds"),
        totals,
        json.names().contains("uncounted") ? json.list("uncounted", String.class) : List.of(),
        json.objects("neighbours", MarkedTotal::read),
        json.objects("phases", PhaseTally::read));
  }

  public Mark with(List<PhaseTally> newPhases) {
    return new Mark(
        node,
        bootId,
        simulated,
        at,
        monotonicSeconds,
        resolutionSeconds,
        totals,
        uncounted,
        neighbours,
        newPhases);
  }

  public long nanos() {
    return Math.round(monotonicSeconds * 1e9);
  }

  public byte[] toJson() {
    return JsonWriter.document(
        json -> {
          Format.MARK.begin(json);
          json.field("node", node).field("boot_id", bootId).field("simulated", simulated);
          json.field("at", at).field("monotonic_seconds", monotonicSeconds);
          json.field("resolution_seconds", resolutionSeconds).field("uncounted", uncounted);
          json.objects("devices", totals, total -> total.write(json));
          json.objects("neighbours", neighbours, total -> total.write(json));
          json.objects("phases", phases, phase -> phase.write(json));
        });
  }
}
