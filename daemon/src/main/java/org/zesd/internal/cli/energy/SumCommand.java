package org.zesd.internal.cli.energy;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.jobs.JobLogs;
import org.zesd.internal.cli.jobs.Slurm;
import org.zesd.internal.cli.jobs.SlurmJob;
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
    Map<String, SlurmJob> tasks = new HashMap<>();
    slurm.jobs().stream()
        .filter(task -> task.id().contains("_"))
        .forEach(task -> tasks.put(task.rawId(), task));
    String rawId = slurm.jobs().size() == 1 ? slurm.jobs().get(0).rawId() : Slurm.rawIdByRule(id);
    Set<String> seen = new HashSet<>();
    long skipped =
        JobLogs.read(
            files.stream().map(Machine::onThisHost).toList(),
            report ->
                rawId.equals(report.labels().jobId())
                    || id.equals(report.labels().hetJobId())
                    || tasks.containsKey(report.labels().jobId()),
            (report, where) -> {
              SlurmJob task = tasks.get(report.labels().jobId());
              if (task == null || task.owns(report.labels().user(), report.end())) {
                sum.addRun(where.get(), task == null ? "" : task.id(), report);
                seen.add(String.valueOf(report.labels().jobId()));
              }
            });
    if (sum.isEmpty()) {
      throw new Failure("the logs have no report of job " + id);
    } else if (skipped > 0) {
      sum.addReasons("", List.of("lines of the logs were skipped, which may be this job's"));
    }
    for (SlurmJob task : slurm.jobs()) {
      if (tasks.containsKey(task.rawId())
          && !seen.contains(task.rawId())
          && (task.start().isPresent() || !task.hasEnded())) {
        sum.addReasons(task.id(), List.of("the logs have no report of this task"));
      }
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
