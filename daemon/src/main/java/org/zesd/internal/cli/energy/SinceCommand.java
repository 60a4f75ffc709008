package org.zesd.internal.cli.energy;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.NativeCommand;
import org.zesd.internal.report.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Report the energy that the GPUs have used since a mark.",
    footer = {"", Report.SCOPE, "Example: zesd since start.%%h.json --output energy.%%h.json"})
public final class SinceCommand extends NativeCommand {
  @Parameters(
      paramLabel = "MARK_FILE",
      description = "From zesd mark. %%h is the host name, %%r the rank.")
  Path file;

  @Option(names = "--job-id", paramLabel = "ID", description = "Add job_id to the JSON.")
  @Nullable String jobId;

  @Mixin ReportOptions output;
}
