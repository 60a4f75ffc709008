package org.zesd.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.client.Client;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.readings.Declaration;
import org.zesd.internal.model.readings.Group;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.os.Durations;
import org.zesd.internal.os.Failure;
import org.zesd.internal.text.Csv;
import org.zesd.internal.text.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    description = "Print readings as CSV, a row for each device at each period.",
    footer = {
      "",
      "A missing reading is an empty cell.",
      "Example: zesd dump --fields power_watts,memory_used_bytes --count 60",
      "Example: zesd dump --since 12h"
    })
final class DumpCommand implements Runnable {
  private static final Map<String, Declaration> FIELDS = new LinkedHashMap<>();

  static {
    Reading.ALL.stream()
        .map(Reading::declaration)
        .filter(field -> field.group() == Group.NONE)
        .filter(field -> field.exposure().reaches(Declaration.Exposure.REST))
        .forEach(field -> FIELDS.put(field.field(), field));
  }

  @Spec private CommandSpec spec;
  @Mixin private AnyDaemonOptions client;

  @Option(
      names = "--fields",
      paramLabel = "FIELD",
      split = ",",
      completionCandidates = FieldNames.class,
      description = "The readings. Default: power, utilisation, memory in use and temperature.")
  private List<String> fields =
      List.of("power_watts", "utilization_ratio", "memory_used_bytes", "temperature_celsius");

  @Option(
      names = "--device",
      paramLabel = "ID",
      split = ",",
      description = "A card or a tile; give it once for each. Default: every card.")
  private List<String> devices = List.of();

  @Option(
      names = "--every",
      paramLabel = "PERIOD",
      description = "The period. Default: 1s, or 1m for a long history.")
  private @Nullable String every;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      converter = PastTimeConverter.class,
      description =
          "Print the history from then on, and end. TIME is like 12h or '2026-12-25 10:00'. It has each reading's peak_ too.")
  private @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      converter = PastTimeConverter.class,
      description = "Where that history ends. Default: now.")
  private @Nullable String until;

  @Option(names = "--count", paramLabel = "N", description = "Stop after N periods.")
  private long count = Long.MAX_VALUE;

  @Option(names = "--list-fields", description = "List the fields, and end.")
  private boolean listFields;

  @Option(names = "--json", description = "Print a line of JSON for each row.")
  private boolean json;

  @Override
  public void run() {
    if (listFields) {
      listFields();
      return;
    }
    fields = fields.stream().map(field -> field.strip().toLowerCase(Locale.ROOT)).toList();
    if (count < 1) {
      throw wrongUsage("--count must be 1 or more");
    } else if (since != null) {
      printTheHistory();
      return;
    } else if (until != null) {
      throw wrongUsage("--until needs --since");
    }
    Polling polling = new Polling(checkedPeriod());
    List<DumpedRow> rows = ask();
    LiveOutput out = new LiveOutput();
    boolean isOpen = (json || out.write(Csv.line(headings()))) && out.write(text(rows));
    for (long done = 1; isOpen && done < count; done++) {
      List<DumpedRow> last = rows;
      rows = polling.next(this::ask).orElseGet(() -> blank(last));
      isOpen = out.write(text(rows));
    }
  }

  private void printTheHistory() {
    if (!spec.commandLine().getParseResult().hasMatchedOption("--fields")) {
      fields =
          Stream.concat(fields.stream(), fields.stream().map(field -> "peak_" + field)).toList();
    }
    Map<String, @Nullable String> span = new HashMap<>();
    span.put("since", since);
    span.put("until", until);
    span.put("step", every);
    span.put("device", devices.isEmpty() ? "all" : String.join(",", devices));
    HistoryPages pages = new HistoryPages(client.get(), fields, span, count);
    List<DumpedRow> first = pages.next();
    LiveOutput out = new LiveOutput();
    boolean isOpen = (json || out.write(Csv.line(headings()))) && out.write(text(first));
    while (isOpen && pages.hasNext()) {
      isOpen = out.write(text(pages.next()));
    }
    if (isOpen
        && Durations.parse(String.valueOf(every)).equals(Optional.of(Duration.ofSeconds(1)))) {
      System.err.println(
          "zesd: seconds are kept only of the last ten minutes, and of those before a restart; leave out --every for the minutes");
    } else if (isOpen && !pages.hasBegun()) {
      System.err.println("zesd: the history has nothing from that time");
    }
  }

  private Duration checkedPeriod() {
    for (String field : fields) {
      if (!FIELDS.containsKey(field)) {
        throw wrongUsage("there is no field '" + field + "'; --list-fields lists them");
      }
    }
    return Durations.parse(Objects.requireNonNullElse(every, "1s"))
        .filter(period -> period.toMillis() >= 100)
        .orElseThrow(() -> wrongUsage("--every is '" + every + "', and must be 100ms or more"));
  }

  private ParameterException wrongUsage(String why) {
    return new ParameterException(spec.commandLine(), why);
  }

  private void listFields() {
    if (json) {
      System.out.writeBytes(
          JsonWriter.document(
              out ->
                  out.objects(
                      "fields",
                      FIELDS.values(),
                      field -> out.field("name", field.field()).field("meaning", field.help()))));
      return;
    }
    Table table = new Table("FIELD", "MEANING");
    FIELDS.values().forEach(field -> table.add(field.field(), field.help()));
    System.out.print(table);
  }

  private List<DumpedRow> ask() {
    String route = "/telemetry?details=" + fields.stream().anyMatch(Reading::isDetail);
    try {
      List<JsonFields> replies = new ArrayList<>();
      for (String id : devices) {
        replies.add(get(Client.pathOf(id.strip()) + route));
      }
      if (devices.isEmpty()) {
        replies = get("/v1" + route).list("devices", JsonFields.class);
      }
      if (replies.isEmpty()) {
        throw new Failure("there are no devices", "zesd doctor says why");
      }
      List<DumpedRow> rows = new ArrayList<>();
      for (JsonFields reply : replies) {
        rows.add(row(reply));
      }
      return rows;
    } catch (IOException e) {
      throw new Failure("cannot read the daemon's reply", e);
    }
  }

  private JsonFields get(String path) throws IOException {
    return JsonFields.parse(client.get().get(path).body().getBytes(UTF_8));
  }

  private DumpedRow row(JsonFields device) throws IOException {
    List<@Nullable Object> values = new ArrayList<>();
    for (String field : fields) {
      values.add(device.find(field, Object.class).orElse(null));
    }
    Optional<String> sampled =
        device
            .find("sampled_at", String.class)
            .filter(time -> values.stream().anyMatch(Objects::nonNull));
    return new DumpedRow(
        sampled.orElse(JsonWriter.time(Instant.now())), device.get("id", String.class), values);
  }

  private List<DumpedRow> blank(List<DumpedRow> last) {
    String now = JsonWriter.time(Instant.now());
    List<@Nullable Object> none = Collections.nCopies(fields.size(), null);
    return last.stream().map(row -> new DumpedRow(now, row.device(), none)).toList();
  }

  private List<String> headings() {
    return Stream.concat(Stream.of("time", "device"), fields.stream()).toList();
  }

  private String text(List<DumpedRow> rows) {
    StringBuilder text = new StringBuilder();
    for (DumpedRow row : rows) {
      List<@Nullable Object> cells = new ArrayList<>(List.of(row.time(), row.device()));
      cells.addAll(row.values());
      if (json) {
        Iterator<@Nullable Object> next = cells.iterator();
        byte[] line =
            JsonWriter.document(out -> headings().forEach(name -> out.field(name, next.next())));
        text.append(new String(line, UTF_8));
      } else {
        cells.replaceAll(cell -> cell instanceof Boolean flag ? (Object) (flag ? 1 : 0) : cell);
        text.append(Csv.line(cells));
      }
    }
    return text.toString();
  }

  static final class FieldNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return FIELDS.keySet().iterator();
    }
  }
}
