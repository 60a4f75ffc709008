package org.zesd.internal.cli.jobs;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.report.Report;
import org.zesd.internal.text.Units;

/**
 * One job, added up over its nodes and attempts, as it is kept in a comment of Slurm's accounting.
 * Every later release must read what this one stores; it may add fields.
 *
 * @param missingReports how many of its nodes and attempts have none
 */
record Summary(Total total, OptionalDouble seconds, long missingReports, boolean simulated) {
  static final Pattern IN_A_COMMENT = Pattern.compile("(?<![^ ])zesd\\(([^()]*)\\)");
  private static final Pattern FIELD = Pattern.compile("([a-z_]+):([0-9]{1,18}(?:\\.[0-9]{1,9})?)");

  /** What is needed of one report, which is far less than all of it. */
  record Part(
      Total total,
      @Nullable String user,
      Optional<Instant> start,
      Optional<Instant> end,
      OptionalDouble seconds,
      boolean simulated) {
    static Part of(Report report) throws IOException {
      return new Part(
          Total.of(report),
          report.labels().user(),
          report.start(),
          report.end(),
          report.seconds(),
          Objects.equals(report.simulated(), true));
    }
  }

  /** Empty if none of the parts is this job's. */
  static Optional<Summary> of(SlurmJob job, List<Part> withItsId) {
    List<Part> parts = withItsId.stream().filter(part -> job.owns(part.user, part.end)).toList();
    Total total = new Total();
    Attempts attempts = new Attempts();
    for (Part part : parts) {
      total.add(part.total);
      attempts.add(part.start, part.seconds);
    }
    return parts.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Summary(
                total,
                attempts.seconds(),
                job.reportsMissingFrom(total),
                parts.stream().anyMatch(Part::simulated)));
  }

  /** As when lines have been rotated out of the logs. */
  boolean knowsLessThan(Summary other) {
    return total.reports() < other.total.reports()
        || total.get(Column.ENERGY_JOULES).orElse(0)
            < other.total.get(Column.ENERGY_JOULES).orElse(0);
  }

  boolean isComplete() {
    return missingReports == 0 && total.isComplete();
  }

  List<String> reasons() {
    List<String> reasons = new ArrayList<>();
    if (missingReports > 0) {
      reasons.add(
          Units.count((double) missingReports, "report")
              + " of its nodes and attempts "
              + (missingReports == 1 ? "is" : "are")
              + " missing");
    }
    if (!total.isComplete()) {
      reasons.add("some of its energy was not measured; the job log says why");
    }
    return reasons;
  }

  String toComment() {
    Map<String, OptionalDouble> figures = new LinkedHashMap<>();
    figures.put("complete", OptionalDouble.of(isComplete() ? 1 : 0));
    figures.put("seconds", seconds);
    figures.putAll(total.figures());
    figures.put("missing_reports", OptionalDouble.of((double) missingReports));
    figures.put("simulated", simulated ? OptionalDouble.of(1) : OptionalDouble.empty());
    return figures.entrySet().stream()
        .filter(figure -> figure.getValue().isPresent())
        .map(
            figure ->
                figure.getKey()
                    + ":"
                    + BigDecimal.valueOf(figure.getValue().getAsDouble())
                        .stripTrailingZeros()
                        .toPlainString())
        .collect(joining(",", "zesd(", ")"));
  }

  static Optional<Summary> in(String comment) {
    Matcher found = IN_A_COMMENT.matcher(comment);
    Map<String, Double> figures = new HashMap<>();
    if (found.find()) {
      FIELD
          .matcher(found.group(1))
          .results()
          .forEach(field -> figures.put(field.group(1), Double.valueOf(field.group(2))));
    }
    if (!figures.containsKey("complete") || !figures.containsKey("missing_reports")) {
      return Optional.empty();
    }
    return Optional.of(
        new Summary(
            Total.of(figures),
            Units.optional(figures.get("seconds")),
            Math.round(figures.getOrDefault("missing_reports", 0.0)),
            figures.containsKey("simulated")));
  }
}
