package org.zesd.internal.render;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.prometheus.metrics.expositionformats.ExpositionFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.zesd.internal.json.JsonWriter;

/**
 * The text of a scrape with holes for the values. The Prometheus client sorts, escapes and writes
 * it once, with each series' number for its value; until the series change, a scrape only fills it
 * in.
 */
final class ScrapeLayout {
  /** The client gives every info series the value 1, so numbers start above that. */
  private static final int FIRST_NUMBER = 2;

  private final List<Series> series;
  private final byte[] text;

  /** For each hole, where in the text it is, and which series' value goes there. */
  private final int[] offsets;

  private final int[] indexes;
  private int holes;

  ScrapeLayout(List<Series> series, ExpositionFormatWriter format) {
    this.series = series;
    offsets = new int[series.size()];
    indexes = new int[series.size()];
    StringBuilder kept = new StringBuilder();
    new String(write(format, numbered(series)), ISO_8859_1)
        .lines()
        .forEach(line -> keep(line, kept));
    text = kept.toString().getBytes(ISO_8859_1);
  }

  private void keep(String line, StringBuilder kept) {
    int value = line.lastIndexOf(' ') + 1;
    int index =
        line.startsWith("#") ? -1 : (int) Double.parseDouble(line.substring(value)) - FIRST_NUMBER;
    if (index >= 0) {
      offsets[holes] = kept.append(line, 0, value).length();
      indexes[holes++] = index;
      kept.append('\n');
    } else if (!line.equals("# EOF")) {
      kept.append(line).append('\n');
    }
  }

  boolean fits(List<Series> others) {
    boolean same = series.size() == others.size();
    for (int i = 0; same && i < series.size(); i++) {
      same = series.get(i).isSameAs(others.get(i));
    }
    return same;
  }

  /** The scrape of series that {@link #fits}, followed by the families that end it. */
  byte[] fill(DeviceMetrics metrics, byte[] ending) {
    byte[][] values = new byte[holes][];
    int size = text.length + ending.length;
    for (int hole = 0; hole < holes; hole++) {
      values[hole] = JsonWriter.number(metrics.value(indexes[hole])).getBytes(ISO_8859_1);
      size += values[hole].length;
    }
    ByteBuffer scrape = ByteBuffer.allocate(size);
    int done = 0;
    for (int hole = 0; hole < holes; hole++) {
      scrape.put(text, done, offsets[hole] - done).put(values[hole]);
      done = offsets[hole];
    }
    return scrape.put(text, done, text.length - done).put(ending).array();
  }

  static byte[] write(ExpositionFormatWriter format, MetricSnapshots families) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      format.write(out, families);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private static MetricSnapshots numbered(List<Series> series) {
    Map<Family, Map<Labels, Integer>> families = new HashMap<>();
    for (int index = 0; index < series.size(); index++) {
      families
          .computeIfAbsent(series.get(index).family(), family -> new HashMap<>())
          .put(series.get(index).labels(), FIRST_NUMBER + index);
    }
    List<MetricSnapshot> snapshots = new ArrayList<>();
    families.forEach((family, points) -> snapshots.add(snapshot(family, points)));
    return new MetricSnapshots(snapshots);
  }

  private static MetricSnapshot snapshot(Family family, Map<Labels, Integer> points) {
    switch (family.kind()) {
      case COUNTER -> {
        CounterSnapshot.Builder counter =
            CounterSnapshot.builder().name(family.name()).help(family.help());
        points.forEach(
            (labels, value) ->
                counter.dataPoint(
                    CounterSnapshot.CounterDataPointSnapshot.builder()
                        .labels(labels)
                        .value(value)
                        .build()));
        return counter.build();
      }
      case TEXT -> {
        InfoSnapshot.Builder info = InfoSnapshot.builder().name(family.name()).help(family.help());
        points
            .keySet()
            .forEach(labels -> info.dataPoint(new InfoSnapshot.InfoDataPointSnapshot(labels)));
        return info.build();
      }
      default -> {
        GaugeSnapshot.Builder gauge =
            GaugeSnapshot.builder().name(family.name()).help(family.help());
        points.forEach(
            (labels, value) ->
                gauge.dataPoint(new GaugeSnapshot.GaugeDataPointSnapshot(value, labels, null)));
        return gauge.build();
      }
    }
  }
}
