package org.zesd.internal.cli.jobs;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;
import org.zesd.internal.os.Text;
import org.zesd.internal.text.Units;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The figures of a {@link Total}. Each has one name in JSON and CSV, and one heading in tables. */
public enum Column {
  JOBS("JOBS"),
  GPU_HOURS("GPU-HOURS"),
  ENERGY_JOULES("ENERGY"),
  MEAN_UTILIZATION_RATIO("BUSY"),
  REPORTS("REPORTS"),
  INCOMPLETE_REPORTS("INCOMPLETE"),
  IDLE_GPU_HOURS("IDLE-HOURS"),
  PEAK_MEMORY_USED_BYTES("PEAK MEMORY");

  /** What every table of jobs or nodes has. */
  public static final List<Column> SHOWN =
      List.of(
          GPU_HOURS, ENERGY_JOULES, MEAN_UTILIZATION_RATIO, IDLE_GPU_HOURS, PEAK_MEMORY_USED_BYTES);

  private final String heading;

  Column(String heading) {
    this.heading = heading;
  }

  public String heading() {
    return heading;
  }

  public String cell(Total total) {
    OptionalDouble value = total.get(this);
    return switch (this) {
      case JOBS, REPORTS, INCOMPLETE_REPORTS -> Long.toString(Math.round(value.orElse(0)));
      case GPU_HOURS, IDLE_GPU_HOURS -> String.format(Locale.ROOT, "%.2f", value.orElse(0));
      case ENERGY_JOULES -> Units.of(value, "J");
      case MEAN_UTILIZATION_RATIO -> Units.percent(value);
      case PEAK_MEMORY_USED_BYTES -> Units.bytes(value);
    };
  }

  /** A row with some cells before the figures, and a remark after them. */
  public static String[] row(List<String> first, Function<Column, String> cell, String remark) {
    return Stream.of(first.stream(), SHOWN.stream().map(cell), Stream.of(remark))
        .flatMap(part -> part)
        .toArray(String[]::new);
  }

  /** Takes a name or a heading. */
  static final class Converter implements ITypeConverter<Column> {
    @Override
    public Column convert(String text) {
      String wanted = text.replaceAll("[ _]", "-");
      return Stream.of(values())
          .filter(
              column ->
                  Stream.of(column.name(), column.heading)
                      .anyMatch(name -> name.replaceAll("[ _]", "-").equalsIgnoreCase(wanted)))
          .findAny()
          .orElseThrow(
              () ->
                  new TypeConversionException(
                      "'"
                          + text
                          + "' is none of "
                          + Stream.of(values()).map(Text::lower).collect(joining(", "))));
    }
  }
}
