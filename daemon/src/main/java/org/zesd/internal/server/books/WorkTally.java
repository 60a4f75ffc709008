package org.zesd.internal.server.books;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Text;
import org.zesd.internal.report.Activity;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.ShareRule;

/**
 * What a job's own processes did on one device, and by which rule it has shared that device.
 *
 * @param knownSeconds the time for which {@code busySeconds} is known
 */
record WorkTally(
    double busySeconds, double knownSeconds, OptionalDouble peakBytes, Set<ShareRule> rules) {
  static final WorkTally NONE = new WorkTally(0, 0, OptionalDouble.empty(), Set.of());

  /** {@code rule} is empty if nobody shared it. */
  WorkTally plus(Workloads.Work work, double seconds, Optional<ShareRule> rule) {
    return new WorkTally(
        busySeconds + work.busyRatio().orElse(0) * seconds,
        knownSeconds + (work.busyRatio().isPresent() ? seconds : 0),
        work.peakBytes().orElse(-1) > peakBytes.orElse(-1) ? work.peakBytes() : peakBytes,
        rule.isEmpty() || rules.contains(rule.get())
            ? rules
            : Stream.concat(rules.stream(), rule.stream()).collect(Collectors.toSet()));
  }

  /** With the job's own figures in place of the card's. */
  Activity instead(Activity card) {
    OptionalDouble known =
        knownSeconds > 0 ? DeviceReport.rounded(knownSeconds) : OptionalDouble.empty();
    return new Activity(
        card.peakWatts(),
        peakBytes,
        known.stream().map(any -> Math.rint(1e4 * busySeconds / knownSeconds) / 1e4).findAny(),
        card.throttling(),
        DoubleStream.concat(card.coveredSeconds().stream(), known.stream()).min(),
        card.errors());
  }

  static WorkTally read(JsonFields json) throws IOException {
    List<String> rules = json.list("rules", String.class);
    return new WorkTally(
        json.requiredAmount("busy_seconds"),
        json.requiredAmount("known_seconds"),
        json.amount("peak_bytes"),
        Stream.of(ShareRule.values())
            .filter(rule -> rules.contains(Text.lower(rule)))
            .collect(Collectors.toSet()));
  }

  void write(JsonWriter json) {
    json.field("busy_seconds", busySeconds).field("known_seconds", knownSeconds);
    json.field("peak_bytes", peakBytes).field("rules", rules);
  }
}
