package org.zesd.internal.cli.top;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.zesd.internal.client.History;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.os.Text;

/** The recent values of each card and tile. A missing one is NaN. */
final class Trends {
  static final int POINTS = 60;
  private static final List<Reading> KEPT = List.of(Reading.UTILIZATION, Reading.POWER_DRAW);

  private final Map<Map.Entry<String, Reading>, Deque<Double>> values = new HashMap<>();

  private final Map<String, Double> limits = new HashMap<>();

  /** Starts from the daemon's history. */
  Trends(History history) {
    history.devices().forEach(this::start);
  }

  private void start(History.Columns columns) {
    String id = Text.printable(columns.id());
    columns
        .utilizationRatio()
        .forEach(point -> add(of(id, Reading.UTILIZATION), point == null ? Double.NaN : point));
    columns
        .powerWatts()
        .forEach(point -> add(of(id, Reading.POWER_DRAW), point == null ? Double.NaN : point));
    if (columns.tiles() != null) {
      columns.tiles().forEach(this::start);
    }
  }

  void add(List<Row> rows) {
    for (Row row : rows) {
      KEPT.forEach(reading -> add(of(row.id(), reading), row.number(reading).orElse(Double.NaN)));
    }
  }

  /** The last known limit, so that the history of a lost card keeps its scale. */
  double fullWatts(Row row) {
    row.fullWatts().ifPresent(watts -> limits.put(row.id(), watts));
    return limits.getOrDefault(row.id(), 1.0);
  }

  void addGap() {
    values.values().forEach(trend -> add(trend, Double.NaN));
  }

  private static void add(Deque<Double> trend, double value) {
    trend.addLast(value);
    trend.removeFirst();
  }

  /** The newest points, as shares of {@code full} or of their own peak if that is higher. */
  String draw(Row row, Reading reading, double full, int width, Palette palette) {
    Deque<Double> trend = of(row.id(), reading);
    double top = trend.stream().filter(value -> !value.isNaN()).reduce(full, Math::max);
    StringBuilder drawn = new StringBuilder();
    trend.stream().skip(POINTS - width).forEach(value -> drawn.append(palette.level(value / top)));
    return drawn.toString();
  }

  private Deque<Double> of(String id, Reading reading) {
    return values.computeIfAbsent(
        Map.entry(id, reading), key -> new ArrayDeque<>(Collections.nCopies(POINTS, Double.NaN)));
  }
}
