package org.zesd.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.client.Client;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.os.Failure;

/** The rows of a span of the history, which is asked for a part at a time. */
final class HistoryPages {
  private static final int TIMES_AT_ONCE = 1000;

  private final Client daemon;
  private final List<String> fields;
  private final Map<String, String> parameters = new LinkedHashMap<>();
  private long timesLeft;
  private boolean hasBegun;

  /** Takes the parameters of /v1/history. Those that are null are left out. */
  HistoryPages(
      Client daemon, List<String> fields, Map<String, @Nullable String> given, long count) {
    this.daemon = daemon;
    this.fields = fields;
    this.timesLeft = count;
    given.forEach(
        (name, value) -> Optional.ofNullable(value).ifPresent(text -> parameters.put(name, text)));
    parameters.put("field", String.join(",", fields));
    parameters.put("limit", Integer.toString(TIMES_AT_ONCE));
  }

  boolean hasNext() {
    return timesLeft > 0;
  }

  /** Whether there has been a reading. The time before the first is left out. */
  boolean hasBegun() {
    return hasBegun;
  }

  List<DumpedRow> next() {
    String query =
        parameters.entrySet().stream()
            .map(each -> each.getKey() + "=" + Client.pathPart(each.getValue()))
            .collect(joining("&"));
    try {
      JsonFields page = JsonFields.parse(daemon.get("/v1/history?" + query).body().getBytes(UTF_8));
      List<DumpedRow> rows = rows(page);
      parameters.put("step", (long) page.requiredAmount("step_seconds") + "s");
      parameters.put("until", page.get("until", String.class));
      page.find("next", String.class)
          .ifPresentOrElse(next -> parameters.put("since", next), () -> timesLeft = 0);
      return rows;
    } catch (IOException e) {
      throw new Failure("cannot read the daemon's reply", e);
    }
  }

  private List<DumpedRow> rows(JsonFields page) throws IOException {
    Map<String, List<List<@Nullable Double>>> byDevice = new LinkedHashMap<>();
    for (JsonFields device : page.list("devices", JsonFields.class)) {
      List<List<@Nullable Double>> columns = new ArrayList<>();
      for (String field : fields) {
        columns.add(device.column(field));
      }
      byDevice.put(device.get("id", String.class), columns);
    }
    List<DumpedRow> rows = new ArrayList<>();
    List<String> times = page.list("times", String.class);
    for (int at = 0; at < times.size() && timesLeft > 0; at++) {
      List<DumpedRow> ofTheTime = new ArrayList<>();
      for (Map.Entry<String, List<List<@Nullable Double>>> device : byDevice.entrySet()) {
        List<@Nullable Object> values = new ArrayList<>();
        for (List<@Nullable Double> column : device.getValue()) {
          values.add(column.get(at));
        }
        ofTheTime.add(new DumpedRow(times.get(at), device.getKey(), values));
      }
      hasBegun |= !ofTheTime.stream().allMatch(DumpedRow::isBlank);
      if (hasBegun) {
        rows.addAll(ofTheTime);
        timesLeft--;
      }
    }
    return rows;
  }
}
