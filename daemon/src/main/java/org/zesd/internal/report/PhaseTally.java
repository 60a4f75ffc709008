package org.zesd.internal.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;

/**
 * A phase in a mark. Each end of a region has added the totals at its time, and each beginning has
 * subtracted them, so it takes no more room for more regions, and a region can be of any length.
 */
public final class PhaseTally {
  /** What one card or tile has added while any of the phase's regions is open. */
  public static final class Part {
    public final Source source;
    public final String epoch;
    public final double doubtfulAtFirst;

    /** By how much the regions that are open count it. */
    public double weight;

    public double joules;
    public double unmeasuredSeconds;

    /** The newest total that was known. */
    public double seenJoules;

    /** The total at the first beginning, and the weight of that. */
    public double firstJoules;

    public double firstWeight;

    public Part(Source source, String epoch, double doubtfulAtFirst) {
      this.source = source;
      this.epoch = epoch;
      this.doubtfulAtFirst = doubtfulAtFirst;
    }
  }

  public final String name;
  public final List<Part> parts = new ArrayList<>();
  public final Set<String> devices = new TreeSet<>();
  public long count;
  public long open;
  public double seconds;
  public double joules;
  public double errorJoules;
  public boolean isComplete = true;

  public PhaseTally(String name) {
    this.name = name;
  }

  static PhaseTally read(JsonFields json) throws IOException {
    PhaseTally tally = new PhaseTally(json.get("name", String.class));
    tally.count = Math.round(json.requiredAmount("count"));
    tally.open = Math.round(json.requiredAmount("open"));
    tally.seconds = signed(json, "seconds");
    tally.joules = json.requiredAmount("joules");
    tally.errorJoules = json.requiredAmount("error");
    tally.isComplete = json.get("complete", Boolean.class);
    tally.devices.addAll(json.list("devices", String.class));
    tally.parts.addAll(json.objects("parts", PhaseTally::readPart));
    return tally;
  }

  private static Part readPart(JsonFields json) throws IOException {
    Part part =
        new Part(
            Source.read(json), json.get("epoch", String.class), json.requiredAmount("doubtful"));
    part.weight = signed(json, "weight");
    part.joules = signed(json, "joules");
    part.unmeasuredSeconds = signed(json, "unmeasured");
    part.firstJoules = json.requiredAmount("first");
    part.firstWeight = signed(json, "first_weight");
    part.seenJoules = json.requiredAmount("seen");
    return part;
  }

  private static double signed(JsonFields json, String name) throws IOException {
    return json.find(name, Double.class)
        .filter(value -> Math.abs(value) < 0x1p53)
        .orElseThrow(() -> JsonFields.wrong(name));
  }

  void write(JsonWriter json) {
    json.field("name", name).field("count", count).field("open", open).field("seconds", seconds);
    json.field("joules", joules)
        .field("error", errorJoules)
        .field("complete", isComplete)
        .field("devices", devices);
    json.objects(
        "parts",
        parts,
        part -> {
          part.source.write(json);
          json.field("epoch", part.epoch).field("doubtful", part.doubtfulAtFirst);
          json.field("weight", part.weight).field("joules", part.joules);
          json.field("unmeasured", part.unmeasuredSeconds).field("seen", part.seenJoules);
          json.field("first", part.firstJoules).field("first_weight", part.firstWeight);
        });
  }
}
