package org.zesd.internal.cli.energy;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.jobs.JobLogs;
import org.zesd.internal.cli.jobs.Slurm;
import org.zesd.internal.cli.jobs.SlurmJob;
import org.zesd.internal.cli.jobs.Total;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Machine;
import org.zesd.internal.report.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    description = "Add up one job's reports from many nodes.",
    footer = {"", "Example: zesd sum --expect-nodes 4 energy.*.json"})
public final class SumCommand implements Runnable {
  private static final int MAX_REPORT_BYTES = 4 << 20;

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "REPORT",
      arity = "1..*",
      description = "From zesd run or zesd since; with --job, job logs.")
  private List<Path> files;

  @Option(
      names = "--expect-nodes",
      paramLabel = "N",
      description = "The job's number of nodes. With fewer, the sum is incomplete.")
  private @Nullable Integer expectedNodes;

  @Option(
      names = "--job",
      paramLabel = "ID",
      description = "Take the reports of this job, as squeue shows it, from job logs.")
  private @Nullable String job;

  @Mixin private ReportOptions output;

  @Override
  public void run() {
    if (expectedNodes != null && expectedNodes < 1) {
      throw new ParameterException(spec.commandLine(), "--expect-nodes must be at least 1");
    }
    try (Sum sum = new Sum(expectedNodes)) {
      if (job != null) {
        addJob(sum, job);
      } else {
        for (Path file : files) {
          sum.add(Machine.onThisHost(file).toString(), read(Machine.onThisHost(file)));
        }
        sum.requireOneTime();
      }
      deliver(sum);
    } catch (IOException e) {
      throw new Failure("cannot keep the sum in a temporary file", e);
    }
  }

  /** A line has only its raw id, so Slurm must say which ids an array has. */
  private void addJob(Sum sum, String id) throws IOException {
    Slurm.Answer slurm = Slurm.find(id);
    slurm
        .doubt()
        .ifPresent(
            why ->
                System.err.println(
                    "zesd: Slurm cannot say whether "
                        + id
                        + " is an array, of which this would be one task ("
                        + why
                        + ")"));
    if (!slurm.jobs().isEmpty()) {
      addAsSlurmKnowsIt(sum, slurm.jobs());
    }
    // The logs may be of another cluster, or of an earlier job with that id.
    if (sum.isEmpty() && (slurm.jobs().isEmpty() || !id.contains("_"))) {
      String rawId = Slurm.rawIdByRule(id);
      readLogs(
          sum,
          report -> rawId.equals(report.labels().jobId()) || id.equals(report.labels().hetJobId()),
          (report, where) -> sum.addRun(where.get(), "", report));
    }
    if (sum.isEmpty()) {
      throw new Failure("the logs have no report of job " + id);
    }
  }

  private void addAsSlurmKnowsIt(Sum sum, List<SlurmJob> jobs) throws IOException {
    Map<String, SlurmJob> byRawId =
        jobs.stream().collect(Collectors.toMap(SlurmJob::rawId, each -> each));
    Map<SlurmJob, Total> totals = new HashMap<>();
    readLogs(
        sum,
        report -> byRawId.containsKey(report.labels().jobId()),
        (report, where) -> {
          SlurmJob part = requireNonNull(byRawId.get(report.labels().jobId()));
          if (part.owns(report.labels().user(), report.end())) {
            sum.addRun(where.get(), part.isATask() ? part.id() : "", report);
            totals.computeIfAbsent(part, any -> new Total()).add(Total.of(report));
          }
        });
    boolean areGpusCounted = jobs.stream().anyMatch(part -> part.gpus() > 0);
    for (SlurmJob part : sum.isEmpty() ? List.<SlurmJob>of() : jobs) {
      if (!part.hasEnded()) {
        sum.addReasons(part.id(), List.of("it has not ended"));
      } else if (!part.hadNoGpu(areGpusCounted)
          && part.reportsMissingFrom(totals.getOrDefault(part, new Total())) > 0) {
        sum.addReasons(part.id(), List.of("the logs lack reports of its nodes or attempts"));
      }
    }
  }

  private void readLogs(Sum sum, Predicate<Report> wanted, JobLogs.Taker taker) throws IOException {
    long skipped = JobLogs.read(files.stream().map(Machine::onThisHost).toList(), wanted, taker);
    if (skipped > 0 && !sum.isEmpty()) {
      sum.addReasons("", List.of("lines of the logs were skipped, which may be this job's"));
    }
  }

  private static Report read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_REPORT_BYTES + 1);
      if (bytes.length > MAX_REPORT_BYTES) {
        throw new IOException("it is larger than 4 MiB");
      }
      return Report.parse(bytes);
    } catch (IOException e) {
      throw new Failure("cannot read the report " + file, e);
    }
  }

  private void deliver(Sum sum) throws IOException {
    if (output.file != null) {
      try (OutputStream out = Files.newOutputStream(Machine.onThisHost(output.file))) {
        sum.writeJson(out);
      } catch (IOException | UncheckedIOException e) {
        sum.writeJson(System.out);
        throw new Failure(
            "cannot write " + Machine.onThisHost(output.file),
            e instanceof UncheckedIOException inner
                ? requireNonNull(inner.getCause())
                : (IOException) e);
      }
    }
    if (output.json) {
      sum.writeJson(System.out);
    } else if (output.file == null) {
      sum.writeText(System.out);
    }
  }
}
