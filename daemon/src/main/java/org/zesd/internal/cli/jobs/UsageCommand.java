package org.zesd.internal.cli.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Text;
import org.zesd.internal.report.Report;
import org.zesd.internal.report.ReportText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    description = "Add up the job logs of many nodes.",
    footer = {"", "Example: zesd usage --by account --since 2026-11-01 --until 2026-12-01 logs/*"})
public final class UsageCommand implements Runnable {
  enum By {
    USER,
    ACCOUNT,
    PARTITION,
    JOB,
    NODE
  }

  @Spec private CommandSpec spec;

  @Option(
      names = "--by",
      paramLabel = "GROUP",
      completionCandidates = Groups.class,
      split = ",",
      description =
          "What each row is for: user, account, partition, job or node, or several with commas. Default: user.")
  private List<By> by = List.of(By.USER);

  @Option(
      names = "--sort",
      paramLabel = "COLUMN",
      converter = Column.Converter.class,
      description =
          "The column whose highest values come first, such as idle_gpu_hours. Default: energy.")
  private Column sort = Column.ENERGY_JOULES;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      split = ",",
      description = "Only the jobs of these users.")
  private Set<String> users = new HashSet<>();

  @Option(
      names = "--account",
      paramLabel = "NAME",
      split = ",",
      description = "Only the jobs of these accounts.")
  private Set<String> accounts = new HashSet<>();

  @Option(
      names = "--since",
      paramLabel = "DATE",
      converter = DateConverter.class,
      description = "Only jobs that ended then or later: 2026-11-01, or an RFC 3339 time.")
  private @Nullable Instant since;

  @Option(
      names = "--until",
      paramLabel = "DATE",
      converter = DateConverter.class,
      description = "Only jobs that ended before then. A day begins at local midnight.")
  private @Nullable Instant until;

  @Option(names = "--csv", description = "Print CSV.")
  private boolean csv;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Parameters(paramLabel = "LOG", arity = "1..*", description = "Job logs, which may be gzipped.")
  private List<Path> files;

  private final Map<String, UsageRows.Row> groups = new HashMap<>();

  private final Total total = new Total();
  private final Fingerprints jobs = new Fingerprints();
  private final Fingerprints jobsOfGroups = new Fingerprints();
  private final Map<Boolean, String> bySimulated = new HashMap<>();
  private long undated;

  /** A line without shares has all that its devices drew. */
  private boolean includesOthers;

  @Override
  public void run() {
    if (csv && json) {
      throw new ParameterException(spec.commandLine(), "choose one of --csv and --json");
    } else if (since != null && until != null && !since.isBefore(until)) {
      throw new ParameterException(spec.commandLine(), "--until must be later than --since");
    }
    by = by.stream().distinct().toList();
    long skipped = JobLogs.read(files, report -> true, this::add);
    if (undated > 0) {
      System.err.println("zesd: " + undated + " reports have no time, and so are in no period");
    }
    if (skipped > 0 && groups.isEmpty() && bySimulated.isEmpty()) {
      throw new Failure("no line of the logs is a report that could be used");
    }
    UsageRows rows = new UsageRows(by.stream().map(Text::lower).toList(), groups.values(), sort);
    PrintStream out = new PrintStream(new BufferedOutputStream(System.out, 1 << 16), false, UTF_8);
    if (json) {
      printJson(out, rows, skipped);
    } else if (csv) {
      rows.printCsv(out);
    } else {
      rows.printTable(out, total);
      out.print(ReportText.footer(includesOthers, bySimulated.containsKey(true)));
    }
    out.flush();
  }

  private void add(Report report, Supplier<String> where) throws IOException {
    if (report.simulated() != null) {
      bySimulated.computeIfAbsent(report.simulated(), same -> where.get());
    }
    if (bySimulated.size() > 1) {
      throw new Failure(
          bySimulated.get(true) + " is simulated, and " + bySimulated.get(false) + " is real");
    } else if ((!users.isEmpty() && !users.contains(report.labels().user()))
        || (!accounts.isEmpty() && !accounts.contains(report.labels().account()))
        || !isInPeriod(report)) {
      return;
    }
    String job =
        Objects.requireNonNullElseGet(report.labels().wholeJobId(), () -> JobLogs.identity(report));
    List<String> keys =
        by.stream().map(key -> Objects.requireNonNullElse(keyOf(key, report), "")).toList();
    Total own = Total.of(report);
    // Slurm gives an id out again, and then seldom to the same user.
    String user = by.contains(By.JOB) ? report.labels().user() : null;
    Total group =
        groups
            .computeIfAbsent(
                String.join("\n", keys) + "\n" + user,
                same -> new UsageRows.Row(keys, user, new Total()))
            .total();
    group.add(own);
    group.jobs += jobsOfGroups.add(String.join("\n", keys) + "\n" + user + "\n" + job) ? 1 : 0;
    total.add(own);
    total.jobs += jobs.add(job) ? 1 : 0;
    includesOthers |= report.sharing() == null;
  }

  private static @Nullable String keyOf(By key, Report report) {
    return switch (key) {
      case USER -> report.labels().user();
      case ACCOUNT -> report.labels().account();
      case PARTITION -> report.labels().partition();
      case JOB -> report.labels().wholeJobId();
      case NODE -> report.host();
    };
  }

  /** By its end, since a job that still runs when a period is billed has no line yet. */
  private boolean isInPeriod(Report report) throws IOException {
    if (since == null && until == null) {
      return true;
    }
    Instant ended = report.end().orElse(null);
    undated += ended == null ? 1 : 0;
    return ended != null
        && (since == null || !ended.isBefore(since))
        && (until == null || ended.isBefore(until));
  }

  private void printJson(PrintStream out, UsageRows rows, long skipped) {
    JsonWriter.document(
        out,
        writer -> {
          writer.field("by", by.stream().map(Text::lower).collect(joining(",")));
          writer.field("since", since).field("until", until);
          writer.field("simulated", bySimulated.keySet().stream().findAny());
          writer.field("skipped_lines", skipped).field("total", UsageRows.figures(total));
          writer.field("rows", rows.fields());
        });
  }

  static final class Groups implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(By.values()).map(Text::lower).iterator();
    }
  }
}
