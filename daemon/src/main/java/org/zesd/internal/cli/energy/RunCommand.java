package org.zesd.internal.cli.energy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.ClientOptions;
import org.zesd.internal.client.EnergyReply;
import org.zesd.internal.json.JsonReader;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Machine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The help and the report of {@code zesd run}. The command itself is run by lib/run.sh. */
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
public final class RunCommand implements Runnable {
  private static final double CLOCK_TOLERANCE_SECONDS = 0.5;

  @Spec private CommandSpec spec;
  @Mixin private Selection selection;
  @Mixin private ReportOutput output;
  @Mixin private ClientOptions client;

  /** The wall clock and the uptime before the command, and both after it. */
  @Option(names = "--measured", hidden = true, split = ",")
  private List<String> times = new ArrayList<>();

  @Option(names = "--start-reply", hidden = true)
  private @Nullable Path startReply;

  @Parameters(hidden = true)
  private List<String> command = new ArrayList<>();

  @Override
  public void run() {
    if (times.size() != 4 || !command.isEmpty()) {
      throw new ParameterException(spec.commandLine(), "name a command to run, after --");
    }
    Report report = measure(moment(0), moment(2));
    output.deliver(System.err, report.toJson(null), () -> ReportText.of(report));
  }

  private Moment moment(int index) {
    try {
      return new Moment(Instant.parse(times.get(index)), Double.parseDouble(times.get(index + 1)));
    } catch (DateTimeParseException | NumberFormatException e) {
      throw new Failure("there is no report, since date did not tell the time");
    }
  }

  private Report measure(Moment began, Moment ended) {
    double seconds = began.secondsUntil(ended);
    try {
      Mark start =
          fetchedStart()
              .orElseGet(
                  () -> EnergyQueries.start(client.get(), EnergyQueries.at(began), selection));
      Report report =
          Report.between(start, EnergyQueries.end(client.get(), EnergyQueries.at(ended), start));
      if (Math.abs(report.seconds().orElse(seconds) - seconds) > CLOCK_TOLERANCE_SECONDS) {
        throw new Failure("the daemon's clock and the command's disagree on how long it ran");
      }
      return report;
    } catch (Failure failure) {
      String reason = String.valueOf(failure.getMessage());
      return Report.empty(Machine.name(), began.wall().toString(), seconds, reason);
    }
  }

  private Optional<Mark> fetchedStart() {
    if (startReply == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          selection.checked(
              Mark.ofSelected(JsonReader.read(Files.readAllBytes(startReply), EnergyReply.class))));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
