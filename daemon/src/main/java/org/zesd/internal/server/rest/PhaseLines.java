package org.zesd.internal.server.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.server.energy.Phases;
import org.zesd.internal.server.http.Refusal;
import org.zesd.internal.server.launch.CallerEnvironment;
import org.zesd.internal.server.launch.Rejection;
import org.zesd.internal.server.launch.Variables;

/**
 * What the libraries write of named regions, in lines such as "begin 12345 &phase=a&device=ze0".
 */
final class PhaseLines {
  private static final Pattern LINE = Pattern.compile("(begin|end|undo) ([0-9]{1,18}) (\\S*)");

  private record Line(Phases.Edge edge, long nanos, String query) {}

  private record Meaning(String name, List<Target> targets) {}

  private final List<Line> lines = new ArrayList<>();

  PhaseLines(List<String> texts) {
    for (String text : texts) {
      Matcher parts = LINE.matcher(text);
      if (!parts.matches() || Long.parseLong(parts.group(2)) > System.nanoTime()) {
        throw new Refusal(422, "a line is no region's, or is from another monotonic clock");
      }
      lines.add(
          new Line(
              Phases.Edge.valueOf(parts.group(1).toUpperCase(Locale.ROOT)),
              Long.parseLong(parts.group(2)),
              parts.group(3)));
    }
  }

  long lastNanos() {
    return lines.stream().mapToLong(Line::nanos).max().orElse(0);
  }

  void addTo(Phases phases, Snapshot snapshot) {
    Map<String, Meaning> meanings = new HashMap<>();
    for (Line line : lines) {
      Meaning meaning = meanings.computeIfAbsent(line.query, query -> meaningOf(query, snapshot));
      phases.add(meaning.name, line.edge, line.nanos, meaning.targets);
    }
  }

  private static Meaning meaningOf(String query, Snapshot snapshot) {
    Map<String, String> values = new HashMap<>();
    try {
      for (String pair : query.split("&", -1)) {
        String[] parts = pair.split("=", 2);
        values.put(parts[0], URLDecoder.decode(parts[parts.length - 1], UTF_8));
      }
      return new Meaning(
          values.getOrDefault("phase", ""),
          OwnDevices.of(new CallerEnvironment(new Variables(values), snapshot)));
    } catch (Refusal | Rejection | IllegalArgumentException unknown) {
      return new Meaning(values.getOrDefault("phase", ""), List.of());
    }
  }
}
