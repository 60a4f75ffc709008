package org.zesd.internal.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.check.CheckCommand;
import org.zesd.internal.cli.doctor.DoctorCommand;
import org.zesd.internal.cli.energy.MarkCommand;
import org.zesd.internal.cli.energy.RunCommand;
import org.zesd.internal.cli.energy.SinceCommand;
import org.zesd.internal.cli.energy.SumCommand;
import org.zesd.internal.cli.jobs.JobCommand;
import org.zesd.internal.cli.jobs.JobsCommand;
import org.zesd.internal.cli.jobs.ToSacctCommand;
import org.zesd.internal.cli.jobs.UsageCommand;
import org.zesd.internal.cli.top.TopCommand;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Installation;
import org.zesd.internal.os.Text;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The {@code zesd} command. Exit codes: 0 success, 1 failure, 2 wrong usage. */
@Command(
    name = "zesd",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    sortOptions = false,
    description =
        "Shows and serves the topology and live readings of a node's Intel GPUs. With no command, it prints a table of the cards and their processes.",
    footer = {
      "",
      "Each command has --help. So has zesd probe, which the service starts, and",
      "zesd-place, which gives an MPI rank its GPU.",
      "Example: zesd run -- ./train --epochs 3"
    })
public final class Main extends NativeCommand {
  private static final int FAILURE = 1;
  private static final int WRONG_USAGE = 2;

  @Option(names = "--json", description = "Print the daemon's JSON.")
  boolean json;

  private Main() {}

  public static void main(String[] arguments) {
    // picocli would otherwise look for Groovy, and load classes for types that no flag has.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.*");
    int exitCode = commandLine(arguments.length == 0 ? "" : arguments[0]).execute(arguments);
    System.exit(
        exitCode == 0 && System.out.checkError()
            ? report("cannot write the output", FAILURE)
            : exitCode);
  }

  static CommandLine withEveryCommand() {
    return commandLine("");
  }

  /** Reading a command's annotations is slow, so only the wanted one is added, if it is known. */
  private static CommandLine commandLine(String wanted) {
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("serve", () -> new ServeCommand());
    commands.put("devices", () -> new DevicesCommand());
    commands.put("topology", () -> new TopologyCommand());
    commands.put("fabric", () -> new FabricCommand());
    commands.put("top", () -> new TopCommand());
    commands.put("doctor", () -> new DoctorCommand());
    commands.put("health", () -> new HealthCommand());
    commands.put("check", () -> new CheckCommand());
    commands.put("events", () -> new EventsCommand());
    commands.put("ps", () -> new PsCommand());
    commands.put("dump", () -> new DumpCommand());
    commands.put("run", () -> new RunCommand());
    commands.put("mark", () -> new MarkCommand());
    commands.put("since", () -> new SinceCommand());
    commands.put("sum", () -> new SumCommand());
    commands.put("jobs", () -> new JobsCommand());
    commands.put("job", () -> new JobCommand());
    commands.put("usage", () -> new UsageCommand());
    commands.put("to-sacct", () -> new ToSacctCommand());
    commands.put("prepare", () -> new PrepareCommand());
    commands.put("completion", () -> new CompletionCommand());
    commands.put("manual", () -> new ManualCommand());
    CommandLine line = new CommandLine(new Main());
    commands.forEach(
        (name, command) -> {
          if (name.equals(wanted) || !commands.containsKey(wanted)) {
            line.addSubcommand(name, command.get());
          }
        });
    return line.setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(String.class, Main::nonEmpty)
        .registerConverter(Path.class, text -> Path.of(nonEmpty(text)))
        .setExecutionStrategy(Main::execute)
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setDefaultValueProvider(Main::fromEnvironment)
        .setParameterExceptionHandler((wrong, arguments) -> wrongUsage(wrong, arguments))
        .setExecutionExceptionHandler(
            (fault, command, parsed) -> {
              if (fault instanceof Failure failure) {
                return report(failure.getMessage(), failure.isWrongUsage() ? WRONG_USAGE : FAILURE);
              }
              throw fault;
            });
  }

  private static int execute(ParseResult parsed) {
    if (parsed.hasSubcommand()
        && !parsed.matchedArgs().isEmpty()
        && !parsed.isUsageHelpRequested()
        && !parsed.isVersionHelpRequested()) {
      throw new ParameterException(
          parsed.commandSpec().commandLine(), "put the flags after the command");
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  /** Every flag of the server can also be a variable. */
  private static @Nullable String variable(@Nullable ArgSpec argument) {
    if (argument instanceof OptionSpec option
        && !option.hidden()
        && !option.usageHelp()
        && !option.versionHelp()
        && option.command().name().equals("serve")) {
      return "ZESD_" + option.longestName().substring(2).toUpperCase(Locale.ROOT).replace('-', '_');
    }
    return null;
  }

  private static @Nullable String fromEnvironment(ArgSpec argument) {
    String variable = variable(argument);
    String value = variable == null ? null : System.getenv(variable);
    if (value == null || value.isEmpty()) {
      return null;
    } else if (argument.type() != boolean.class) {
      return value;
    }
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "1", "yes", "on" -> "true";
      case "0", "no", "off" -> "false";
      default -> value;
    };
  }

  /** An unset shell variable gives an empty value, which no flag means. */
  private static String nonEmpty(String text) {
    if (text.isEmpty()) {
      throw new TypeConversionException("it is empty");
    }
    return text;
  }

  private static int wrongUsage(ParameterException wrong, String[] arguments) {
    String variable = variable(wrong.getArgSpec());
    boolean inherited =
        variable != null
            && System.getenv(variable) != null
            && wrong.getArgSpec() instanceof OptionSpec option
            && Arrays.stream(arguments)
                .noneMatch(argument -> argument.startsWith(option.longestName()));
    String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
    return report(
        wrong.getMessage()
            + (inherited ? " (from " + variable + ")" : "")
            + "; see "
            + command
            + " --help",
        WRONG_USAGE);
  }

  private static int report(@Nullable String message, int exitCode) {
    System.err.println("zesd: " + Text.printable(message));
    return exitCode;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"zesd " + Installation.version()};
    }
  }
}
