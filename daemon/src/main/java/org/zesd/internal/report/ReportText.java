package org.zesd.internal.report;

import static java.util.stream.Collectors.joining;

import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.zesd.internal.os.Text;
import org.zesd.internal.text.Table;
import org.zesd.internal.text.Units;

/** Reports for people. */
public final class ReportText {
  private ReportText() {}

  public static String of(Report report) {
    Table table =
        new Table(
            "ID",
            "ADDRESS",
            "ENERGY",
            "MEAN POWER",
            "PEAK POWER",
            "PEAK MEMORY",
            "BUSY",
            "SOURCE",
            "");
    for (DeviceReport part : report.devices()) {
      table.add(
          part.source().id(),
          Objects.requireNonNullElse(part.source().bdf(), "none"),
          Units.of(part.joules(), "J"),
          Units.of(part.watts(), "W"),
          Units.of(part.activity().peakWatts(), "W"),
          Units.bytes(part.activity().peakMemoryBytes()),
          Units.percent(part.activity().meanUtilization()),
          Objects.requireNonNullElse(part.energySource(), "-"),
          part.isComplete() ? part.explanation() : "incomplete");
    }
    String job = report.labels().jobId();
    Findings findings = new Findings();
    findings.add("", report);
    return headline(
            "on " + report.node() + (job == null ? "" : " for job " + job),
            report.joules(),
            report.seconds(),
            report.isComplete())
        + (report.devices().isEmpty() ? "" : table)
        + share(report)
        + Phase.table(report.phases())
        + findings.lines().map(line -> line + "\n").collect(joining())
        + Causes.merged(report.reasons()).stream().map(ReportText::incomplete).collect(joining())
        + footer(report.includesOthers(), Objects.equals(report.simulated(), true));
  }

  /** Nothing if the job pays for just what its devices drew. */
  private static String share(Report report) {
    OptionalDouble joules = report.billedJoules();
    return joules.isEmpty() || joules.equals(report.joules())
        ? ""
        : (report.sharing() == null
                ? "With its part of the rest of the card: "
                : "The job's share: ")
            + (report.isBilledInFull() ? "" : "at least ")
            + Units.of(joules, "J")
            + Optional.ofNullable(report.sharing())
                .map(Report.Sharing::rule)
                .map(rule -> ", " + rule.inWords())
                .orElse("")
            + "\n";
  }

  public static String headline(
      String where, OptionalDouble joules, OptionalDouble seconds, boolean complete) {
    return "GPU energy "
        + Text.printable(where)
        + ": "
        + (joules.isEmpty() ? "unknown" : (complete ? "" : "at least ") + Units.of(joules, "J"))
        + (seconds.isEmpty() ? "" : " in " + Units.of(seconds, "s"))
        + "\n";
  }

  public static String incomplete(String reason) {
    return "Incomplete: " + Text.printable(reason) + "\n";
  }

  public static String footer(boolean includesOthers, boolean simulated) {
    return Report.scope(includesOthers)
        + "\n"
        + (simulated ? "These devices are simulated.\n" : "");
  }
}
