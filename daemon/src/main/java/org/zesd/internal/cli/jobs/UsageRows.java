package org.zesd.internal.cli.jobs;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Text;
import org.zesd.internal.text.Csv;
import org.zesd.internal.text.Table;

/** The rows of {@code zesd usage}, in order, as a table, as CSV and for JSON. */
final class UsageRows {
  private static final String USER = "user";
  private static final List<Column> SHOWN =
      Stream.of(List.of(Column.JOBS), Column.SHOWN, List.of(Column.INCOMPLETE_REPORTS))
          .flatMap(List::stream)
          .toList();

  /** A key that the reports lack is "". Only the row of a job has a {@code user}. */
  record Row(List<String> keys, @Nullable String user, Total total) {}

  private final List<String> keyNames;
  private final boolean addsUser;
  private final List<Row> rows;

  UsageRows(List<String> keyNames, Collection<Row> unsorted, Column sort) {
    this.keyNames = keyNames;
    addsUser = keyNames.contains("job") && !keyNames.contains(USER);
    rows = new ArrayList<>(unsorted);
    rows.sort(
        Comparator.<Row>comparingDouble(row -> -row.total.get(sort).orElse(0))
            .thenComparing(row -> String.join("\n", row.keys)));
  }

  static Map<String, @Nullable Object> figures(Total total) {
    Map<String, @Nullable Object> figures = new LinkedHashMap<>();
    for (Column column : Column.values()) {
      OptionalDouble value = total.get(column);
      figures.put(
          Text.lower(column), value.isPresent() ? Double.valueOf(value.getAsDouble()) : null);
    }
    return figures;
  }

  private Map<String, @Nullable Object> fields(Row row) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (int key = 0; key < keyNames.size(); key++) {
      fields.put(keyNames.get(key), row.keys.get(key).isEmpty() ? null : row.keys.get(key));
    }
    fields.putAll(figures(row.total));
    if (addsUser) {
      fields.put(USER, row.user);
    }
    return fields;
  }

  Stream<Map<String, @Nullable Object>> fields() {
    return rows.stream().map(this::fields);
  }

  void printCsv(PrintStream out) {
    out.print(Csv.line(List.copyOf(fields(new Row(keyNames, null, new Total())).keySet())));
    fields().forEach(row -> out.print(Csv.line(new ArrayList<>(row.values()))));
  }

  void printTable(PrintStream out, Total total) {
    Table table =
        new Table(
            cells(
                keyNames.stream().map(name -> name.toUpperCase(Locale.ROOT)),
                "USER",
                Column::heading));
    for (Row row : rows) {
      table.add(
          cells(
              row.keys.stream().map(key -> key.isEmpty() ? "(unknown)" : key),
              Objects.requireNonNullElse(row.user, "-"),
              column -> cell(column, row.total)));
    }
    table.add(
        cells(
            IntStream.range(0, keyNames.size()).mapToObj(key -> key == 0 ? "(total)" : ""),
            "",
            column -> cell(column, total)));
    table.lines().forEach(out::println);
  }

  private String[] cells(Stream<String> keys, String user, Function<Column, String> cell) {
    return Stream.of(keys, Stream.of(user).filter(any -> addsUser), SHOWN.stream().map(cell))
        .flatMap(part -> part)
        .toArray(String[]::new);
  }

  /** A bill is in kilowatt-hours. */
  private static String cell(Column column, Total total) {
    OptionalDouble value = total.get(column);
    return column == Column.ENERGY_JOULES && value.isPresent()
        ? String.format(Locale.ROOT, "%.3f kWh", value.getAsDouble() / 3.6e6)
        : column.cell(total);
  }
}
