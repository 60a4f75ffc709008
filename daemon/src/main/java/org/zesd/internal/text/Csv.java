package org.zesd.internal.text;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Text;

/** Lines of CSV whose text stays text in a spreadsheet. */
public final class Csv {
  private Csv() {}

  /** A cell is a number, text, or null. */
  public static String line(List<? extends @Nullable Object> cells) {
    return cells.stream().map(Csv::cell).collect(joining(",", "", "\n"));
  }

  private static String cell(@Nullable Object value) {
    if (value == null) {
      return "";
    } else if (value instanceof Number) {
      return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
    }
    String text = Text.printable(value);
    // A spreadsheet would run such a cell as a formula.
    text = text.matches("\\s*[=+@-].*") ? "'" + text : text;
    return text.matches(".*[\",;].*") ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }
}
