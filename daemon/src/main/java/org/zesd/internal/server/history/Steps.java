package org.zesd.internal.server.history;

import java.util.Arrays;

/** One card's or tile's rows, gathered into steps of time: the last total, and means and peaks. */
final class Steps {
  private static final int MEANS = Row.Kind.SECOND.columns - 1;

  private final double[][] columns;
  private final int[][] counts;

  Steps(int steps) {
    columns = new double[Row.Kind.MINUTE.columns][steps];
    counts = new int[1 + MEANS][steps];
    for (double[] column : columns) {
      Arrays.fill(column, Double.NaN);
    }
  }

  /** The rows of a step must come in the order of their times. */
  void add(int step, Row row, Row.Kind kind, int part) {
    int first = part * kind.columns;
    double[] values = row.values();
    if (!Double.isNaN(values[first])) {
      columns[0][step] = values[first];
    }
    for (int column = 1; column <= MEANS; column++) {
      double value = values[first + column];
      if (!Double.isNaN(value)) {
        int count = ++counts[column][step];
        double peak = kind == Row.Kind.MINUTE ? values[first + column + MEANS] : value;
        double[] means = columns[column];
        double[] peaks = columns[column + MEANS];
        means[step] = count == 1 ? value : means[step] + (value - means[step]) / count;
        peaks[step] = count == 1 ? peak : Math.max(peaks[step], peak);
      }
    }
  }

  /** In the order of a minute's row. */
  double[][] columns() {
    return columns;
  }
}
