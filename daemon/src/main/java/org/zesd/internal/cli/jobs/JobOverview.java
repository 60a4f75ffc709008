package org.zesd.internal.cli.jobs;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Failure;
import org.zesd.internal.report.Causes;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.Format;
import org.zesd.internal.report.ReportText;
import org.zesd.internal.text.Table;
import org.zesd.internal.text.Units;

/** A job, or all the tasks or parts of one, from their summaries. */
final class JobOverview {
  private record Row(SlurmJob job, Optional<Summary> summary) {}

  private final String id;
  private final List<Row> rows = new ArrayList<>();
  private final Total total = new Total();
  private final Causes causes = new Causes();

  /** {@code ofThisNode} stands in for the summaries that Slurm lacks. */
  JobOverview(String id, List<SlurmJob> jobs, Function<SlurmJob, Optional<Summary>> ofThisNode) {
    this.id = id;
    boolean areGpusCounted = jobs.stream().anyMatch(job -> job.gpus() > 0);
    for (SlurmJob job : jobs) {

      Optional<Summary> summary =
          job.summary().filter(any -> job.hasEnded()).or(() -> ofThisNode.apply(job));
      if (summary.isPresent() || !job.hadNoGpu(areGpusCounted)) {
        rows.add(new Row(job, summary));
        summary.ifPresent(known -> total.add(known.total()));
        causes.add(
            jobs.size() > 1 ? job.id() : "",
            summary.map(Summary::reasons).orElse(List.of(whyNone(job))));
      }
    }
  }

  private static String whyNone(SlurmJob job) {
    return job.start().isEmpty()
        ? "it has not started"
        : job.hasEnded() ? "it has no summary in Slurm's accounting yet" : "it has not ended";
  }

  private Stream<Summary> summaries() {
    return rows.stream().flatMap(row -> row.summary.stream());
  }

  void requireFigures() {
    if (summaries().findAny().isEmpty()) {
      throw new Failure(
          "there are no figures for job "
              + id
              + ": "
              + causes.lines().findFirst().orElse("it never ran"),
          rows.stream().anyMatch(row -> row.job.hasEnded())
              ? "if it had Intel GPUs, try again later, or ask your administrator to run zesd to-sacct"
              : "while it runs, ask on one of its nodes");
    }
  }

  /** The parts of a heterogeneous job run together. The times of an array's tasks add up. */
  private OptionalDouble seconds() {
    DoubleStream each = summaries().flatMapToDouble(summary -> summary.seconds().stream());
    boolean areParts = rows.stream().anyMatch(row -> row.job.id().contains("+"));
    return DeviceReport.rounded(areParts ? each.max() : each.reduce(Double::sum));
  }

  private boolean isComplete() {
    return causes.lines().findAny().isEmpty();
  }

  private boolean isSimulated() {
    return summaries().anyMatch(Summary::simulated);
  }

  String toText() {
    Table table = new Table(Column.row(List.of("JOB", "TIME"), Column::heading, ""));
    for (Row row : rows) {
      table.add(
          Column.row(
              List.of(
                  row.job.id(),
                  Units.of(row.summary.map(Summary::seconds).orElse(OptionalDouble.empty()), "s")),
              column -> row.summary.map(summary -> column.cell(summary.total())).orElse("-"),
              !row.summary.map(Summary::isComplete).orElse(false)
                  ? "incomplete"
                  : row.job.hasEnded() ? "" : "so far"));
    }
    return ReportText.headline(
            "of job " + id, total.get(Column.ENERGY_JOULES), seconds(), isComplete())
        + table
        + total.findings().map(line -> line + "\n").collect(joining())
        + causes.lines().map(ReportText::incomplete).collect(joining())
        + ReportText.footer(false, isSimulated());
  }

  byte[] toJson() {
    return JsonWriter.document(
        json -> {
          Format.JOB.begin(json).field("job_id", id).field("seconds", seconds());
          total.figures().forEach(json::field);
          json.field("complete", isComplete())
              .field("reasons", causes.lines())
              .field("simulated", isSimulated());
          json.objects(
              "jobs",
              rows,
              row -> {
                json.field("job_id", row.job.id()).field("ended", row.job.hasEnded());
                json.field("complete", row.summary.map(Summary::isComplete).orElse(false));
                row.summary.ifPresent(
                    summary -> {
                      json.field("seconds", summary.seconds());
                      summary.total().figures().forEach(json::field);
                    });
              });
        });
  }
}
