package org.zesd.internal.cli.energy;

import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import org.zesd.internal.cli.Table;
import org.zesd.internal.cli.Units;
import org.zesd.internal.os.Text;

/** Reports for people. */
final class ReportText {
  private ReportText() {}

  static String of(Report report) {
    Table table = new Table("ID", "ADDRESS", "ENERGY", "MEAN POWER", "");
    for (Usage usage : report.devices()) {
      table.add(
          usage.source().id(),
          Objects.requireNonNullElse(usage.source().bdf(), "none"),
          Units.of(usage.joules(), "J"),
          Units.of(usage.watts(), "W"),
          usage.explanation());
    }
    return headline(report.node(), report.joules(), report.seconds(), report.isComplete())
        + (report.devices().isEmpty() ? "" : table)
        + notes(report.reasons(), Objects.equals(report.simulated(), true));
  }

  static String of(Sum sum) {
    Table table = new Table("NODE", "ENERGY", "TIME", "");
    for (Report report : sum.reports()) {
      table.add(
          report.node(),
          Units.of(report.joules(), "J"),
          Units.of(report.seconds(), "s"),
          report.isComplete() ? "" : "incomplete");
    }
    String nodes = sum.nodes() + (sum.nodes() == 1 ? " node" : " nodes");
    return headline(nodes, sum.joules(), sum.seconds(), sum.reasons().isEmpty())
        + table
        + notes(sum.reasons(), sum.simulated().orElse(false));
  }

  private static String headline(
      String where, OptionalDouble joules, OptionalDouble seconds, boolean complete) {
    return "GPU energy on "
        + Text.printable(where)
        + ": "
        + (joules.isEmpty() ? "unknown" : (complete ? "" : "at least ") + Units.of(joules, "J"))
        + (seconds.isEmpty() ? "" : " in " + Units.of(seconds, "s"))
        + "\n";
  }

  private static String notes(List<String> reasons, boolean simulated) {
    StringBuilder text = new StringBuilder();
    reasons.forEach(why -> text.append("Incomplete: ").append(Text.printable(why)).append('\n'));
    return text + Report.SCOPE + "\n" + (simulated ? "These devices are simulated.\n" : "");
  }
}
