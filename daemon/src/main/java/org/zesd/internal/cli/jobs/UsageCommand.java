package org.zesd.internal.cli.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Text;
import org.zesd.internal.report.Report;
import org.zesd.internal.report.ReportText;
import org.zesd.internal.text.Csv;
import org.zesd.internal.text.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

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
      description = "What each row is for: user, account, partition, job or node. Default: user.")
  private By by = By.USER;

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

  /** Reports that do not say whose they are come under "". */
  private final Map<String, UsageTotal> groups = new HashMap<>();

  private final UsageTotal total = new UsageTotal();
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
    long skipped = JobLogs.read(files, report -> true, this::add);
    if (undated > 0) {
      System.err.println("zesd: " + undated + " reports have no time, and so are in no period");
    }
    if (skipped > 0 && groups.isEmpty() && bySimulated.isEmpty()) {
      throw new Failure("no line of the logs is a report that could be used");
    }
    List<Map.Entry<String, UsageTotal>> rows = new ArrayList<>(groups.entrySet());
    rows.sort(
        Comparator.<Map.Entry<String, UsageTotal>>comparingDouble(row -> -row.getValue().joules())
            .thenComparing(Map.Entry::getKey));
    PrintStream out = new PrintStream(new BufferedOutputStream(System.out, 1 << 16), false, UTF_8);
    if (json) {
      printJson(out, rows, skipped);
    } else if (csv) {
      printCsv(out, rows);
    } else {
      printTable(out, rows);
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
    } else if (!isInPeriod(report)) {
      return;
    }
    String job =
        Objects.requireNonNullElseGet(report.labels().wholeJobId(), () -> JobLogs.identity(report));
    String group = Objects.requireNonNullElse(groupOf(report), "");
    groups
        .computeIfAbsent(group, same -> new UsageTotal())
        .add(report, jobsOfGroups.add(group + "\n" + job));
    total.add(report, jobs.add(job));
    includesOthers |= report.sharing() == null;
  }

  private @Nullable String groupOf(Report report) {
    return switch (by) {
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
    Instant ended = endOf(report).orElse(null);
    undated += ended == null ? 1 : 0;
    return ended != null
        && (since == null || !ended.isBefore(since))
        && (until == null || ended.isBefore(until));
  }

  private static Optional<Instant> endOf(Report report) throws IOException {
    if (report.endedAt() != null) {
      return Optional.of(time("ended_at", report.endedAt()));
    } else if (report.writtenAt() != null) {
      return Optional.of(time("written_at", report.writtenAt()));
    }
    return report.startedAt() == null
        ? Optional.empty()
        : Optional.of(
            time("started_at", report.startedAt())
                .plusMillis(Math.round(1e3 * report.seconds().orElse(0))));
  }

  private static Instant time(String field, String text) throws IOException {
    try {
      return Instant.parse(text);
    } catch (DateTimeException e) {
      throw JsonFields.wrong(field);
    }
  }

  private void printJson(PrintStream out, List<Map.Entry<String, UsageTotal>> rows, long skipped) {
    JsonWriter.document(
        out,
        writer -> {
          writer.field("by", by).field("since", since).field("until", until);
          writer.field("simulated", bySimulated.keySet().stream().findAny());
          writer.field("skipped_lines", skipped).field("total", fields(null, total));
          writer.field("rows", rows.stream().map(row -> fields(row.getKey(), row.getValue())));
        });
  }

  private Map<String, @Nullable Object> fields(@Nullable String group, UsageTotal of) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    if (group != null) {
      fields.put(Text.lower(by), group.isEmpty() ? null : group);
    }
    Iterator<@Nullable Number> values = of.values().iterator();
    UsageTotal.FIELDS.forEach(name -> fields.put(name, values.next()));
    return fields;
  }

  private void printCsv(PrintStream out, List<Map.Entry<String, UsageTotal>> rows) {
    out.print(Csv.line(List.copyOf(fields("", total).keySet())));
    rows.forEach(
        row -> out.print(Csv.line(new ArrayList<>(fields(row.getKey(), row.getValue()).values()))));
  }

  private void printTable(PrintStream out, List<Map.Entry<String, UsageTotal>> rows) {
    Table table = new Table(by.name(), "JOBS", "GPU-HOURS", "ENERGY", "BUSY", "INCOMPLETE");
    rows.forEach(
        row -> row.getValue().addTo(table, row.getKey().isEmpty() ? "(unknown)" : row.getKey()));
    total.addTo(table, "(total)");
    table.lines().forEach(out::println);
    out.print(ReportText.footer(includesOthers, bySimulated.containsKey(true)));
  }

  static final class Groups implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(By.values()).map(Text::lower).iterator();
    }
  }

  static final class DateConverter implements ITypeConverter<Instant> {
    @Override
    public Instant convert(String text) {
      try {
        return text.contains("T")
            ? OffsetDateTime.parse(text).toInstant()
            : LocalDate.parse(text).atStartOfDay(ZoneId.systemDefault()).toInstant();
      } catch (DateTimeParseException e) {
        throw new TypeConversionException(
            "'"
                + text
                + "' is no date such as 2026-11-01, nor a time such as 2026-11-01T08:00:00Z");
      }
    }
  }
}
