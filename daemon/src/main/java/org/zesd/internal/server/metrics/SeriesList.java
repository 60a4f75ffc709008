package org.zesd.internal.server.metrics;

import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.DeviceFacts;
import org.zesd.internal.model.readings.Part;

/**
 * The series of one family. Labels are costly to make, and a scrape mostly has the series of the
 * last in the same order, so each takes over the labels from its place in that one.
 */
final class SeriesList {
  /** {@code last} has the values of the labels after those of the part. */
  private record Series(DeviceFacts device, Part part, List<String> last, Labels labels) {
    @SuppressWarnings("ReferenceEquality") // The facts are replaced only when they change.
    boolean is(DeviceFacts ofDevice, Part ofPart, List<String> withLast) {
      return device == ofDevice && part.equals(ofPart) && last.equals(withLast);
    }
  }

  private final Family family;
  private final List<Series> series = new ArrayList<>();
  private double[] values = new double[16];
  private int count;

  /** The places in the order of their labels, each set of labels once; null after a change. */
  private int @Nullable [] order;

  SeriesList(Family family) {
    this.family = family;
  }

  void add(DeviceFacts device, Part part, List<String> last, double value) {
    if (count == series.size() || !series.get(count).is(device, part, last)) {
      dropTheRest();
      series.add(new Series(device, part, last, family.labels(device, part, last)));
    }
    values = count < values.length ? values : Arrays.copyOf(values, 2 * count);
    values[count++] = value;
  }

  /** What has been added since the last call, if anything. */
  Optional<MetricSnapshot> take() {
    if (count < series.size()) {
      dropTheRest();
    }
    count = 0;
    if (order == null) {
      Map<Labels, Integer> places = new TreeMap<>();
      for (int place = 0; place < series.size(); place++) {
        places.put(series.get(place).labels(), place);
      }
      order = places.values().stream().mapToInt(Integer::intValue).toArray();
    }
    List<Family.Point> points = new ArrayList<>(order.length);
    for (int place : order) {
      points.add(new Family.Point(series.get(place).labels(), values[place]));
    }
    return points.isEmpty() ? Optional.empty() : Optional.of(family.snapshot(points));
  }

  private void dropTheRest() {
    series.subList(count, series.size()).clear();
    order = null;
  }
}
