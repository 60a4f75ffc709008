package org.zesd.internal.cli.energy;

import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.ClientOptions;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Machine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Report the energy that the GPUs have used since a mark.",
    footer = {"", Report.SCOPE, "Example: zesd since start.%%h.json --output energy.%%h.json"})
public final class SinceCommand implements Runnable {
  @Parameters(paramLabel = "MARK_FILE", description = "From zesd mark. %%h is the host name.")
  private Path file;

  @Option(names = "--job-id", paramLabel = "ID", description = "Add job_id to the JSON.")
  private @Nullable String jobId;

  @Mixin private ReportOutput output;
  @Mixin private ClientOptions client;

  @Override
  public void run() {
    Mark start;
    try {
      start = Mark.read(HostPath.expand(file));
    } catch (Failure unreadable) {
      // An earlier report in the output file must not pass for this one.
      output.store(
          Report.empty(
                  Machine.name(),
                  Instant.now().toString(),
                  0,
                  String.valueOf(unreadable.getMessage()))
              .toJson(jobId));
      throw unreadable;
    }
    Mark end;
    try {
      end = EnergyQueries.end(client.get(), () -> "now", start);
    } catch (Failure away) {
      deliver(Report.empty(start, String.valueOf(away.getMessage())));
      throw away;
    }
    deliver(Report.between(start, end));
  }

  private void deliver(Report report) {
    output.deliver(System.out, report.toJson(jobId), () -> ReportText.of(report));
  }
}
