package org.zesd.internal.cli.energy;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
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
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "REPORT", arity = "1..*", description = "From zesd run or zesd since.")
  private List<Path> files;

  @Option(
      names = "--expect-nodes",
      paramLabel = "N",
      description = "The job's number of nodes. With fewer, the sum is incomplete.")
  private @Nullable Integer expectedNodes;

  @Mixin private ReportOutput output;

  @Override
  public void run() {
    if (expectedNodes != null && expectedNodes < 1) {
      throw new ParameterException(spec.commandLine(), "--expect-nodes must be at least 1");
    }
    Sum sum = Sum.read(files.stream().map(HostPath::expand).toList(), expectedNodes);
    output.deliver(System.out, sum.toJson(), () -> ReportText.of(sum));
  }
}
