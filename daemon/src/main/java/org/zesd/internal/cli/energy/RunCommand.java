package org.zesd.internal.cli.energy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.NativeCommand;
import org.zesd.internal.report.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "zesd run [OPTION]... -- COMMAND [ARGUMENT]...",
    description = "Run a command, and report the energy that its GPUs used.",
    footer = {
      "",
      "The report goes to stderr, and the exit code is the command's. The command",
      "runs even if no daemon does.",
      Report.SCOPE,
      "Example: zesd run --output energy.%%h.json -- ./train --epochs 3"
    })
public final class RunCommand extends NativeCommand {
  @Mixin DeviceOption devices;
  @Mixin ReportOptions output;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Also write each sample to this file, as CSV. It takes %%h and %%r too.")
  @Nullable Path trace;

  @Parameters(hidden = true)
  List<String> command = new ArrayList<>();

  @Override
  protected String whatIsWrong() {
    return "name a command to run, after --";
  }
}
