package org.zesd.internal.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.zesd.internal.os.Text;

/** Left-aligned columns for a terminal. */
public final class Table {
  /** A row is one string, with tabs between its cells, since there can be a million. */
  private final List<String> rows = new ArrayList<>();

  private final int[] widths;

  public Table(String... headings) {
    widths = new int[headings.length];
    add(headings);
  }

  public void add(String... cells) {
    List<String> shown = Arrays.stream(cells).map(Text::printable).toList();
    Arrays.setAll(widths, column -> Math.max(widths[column], shown.get(column).length()));
    rows.add(String.join("\t", shown));
  }

  /** Orders the rows by a column's whole numbers. Those without one come first, as they were. */
  public void sortByNumber(int column) {
    Map<Long, List<String>> byNumber = new TreeMap<>();
    List<String> body = rows.subList(1, rows.size());
    for (String row : body) {
      String cell = row.split("\t", -1)[column];
      byNumber
          .computeIfAbsent(
              cell.matches("[0-9]{1,18}") ? Long.parseLong(cell) : -1, any -> new ArrayList<>(1))
          .add(row);
    }
    body.clear();
    byNumber.values().forEach(rows::addAll);
  }

  public Stream<String> lines() {
    return rows.stream().map(this::padded);
  }

  private String padded(String row) {
    String[] cells = row.split("\t", -1);
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < widths.length; column++) {
      line.append(cells[column]).append(" ".repeat(widths[column] - cells[column].length() + 2));
    }
    return line.toString().stripTrailing();
  }

  @Override
  public String toString() {
    return lines().collect(Collectors.joining("\n", "", "\n"));
  }
}
