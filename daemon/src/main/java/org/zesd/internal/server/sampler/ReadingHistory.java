package org.zesd.internal.server.sampler;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;

/** The headline readings, at most one point a second. Points are numbered from the start. */
public final class ReadingHistory {
  public static final List<Reading> COLUMNS =
      List.of(
          Reading.ENERGY,
          Reading.POWER_DRAW,
          Reading.MEMORY_USED,
          Reading.UTILIZATION,
          Reading.FREQUENCY,
          Reading.TEMPERATURE);

  static final int POINTS = 600;

  /** A little under a second, so that jitter drops no sample of a 1 s schedule. */
  static final long SPACING_NANOS = 950_000_000;

  private static final long SPAN_NANOS = Duration.ofMinutes(10).toNanos();

  /** Room for the points that arrive while a reply is being read. */
  private static final int CAPACITY = POINTS + 32;

  /** The points from one number up to, but not including, another. */
  public record Span(long from, long to) {}

  private final long[] nanos = new long[CAPACITY];
  private final long[] wallMillis = new long[CAPACITY];
  private final Map<String, double[][]> byId = new HashMap<>();
  private long count;

  public synchronized void add(Snapshot snapshot) {
    if (count > 0 && snapshot.nanos() - nanos[slot(count - 1)] < SPACING_NANOS) {
      return;
    }
    long lastNanos = count == 0 ? 0 : nanos[slot(count - 1)];
    int slot = slot(count++);
    nanos[slot] = snapshot.nanos();
    wallMillis[slot] = snapshot.sampledAt().toEpochMilli();
    // A card that is no longer listed must not keep what the slot held before.
    for (double[][] columns : byId.values()) {
      for (double[] column : columns) {
        column[slot] = Double.NaN;
      }
    }
    for (Target target : Target.all(snapshot.devices())) {
      double[][] columns = byId.computeIfAbsent(target.id(), id -> emptyColumns());
      for (int column = 0; column < COLUMNS.size(); column++) {
        Sample sample = target.device().readings().get(COLUMNS.get(column), target.part());
        boolean isKnown = sample.isPresent() && !isOldTotal(sample, target.device(), lastNanos);
        columns[column][slot] = isKnown ? sample.number() : Double.NaN;
      }
    }
  }

  /** Repeated, it would say that a dozing card draws nothing, and then all of it in one second. */
  private static boolean isOldTotal(Sample sample, DeviceSnapshot device, long lastPointNanos) {
    return sample.reading() == Reading.ENERGY
        && device.rest().dozes()
        && !device.readings().wasReadSince(Domain.POWER, lastPointNanos);
  }

  public synchronized Span span() {
    long from = Math.max(0, count - POINTS);
    while (from < count && nanos[slot(count - 1)] - nanos[slot(from)] > SPAN_NANOS) {
      from++;
    }
    return new Span(from, count);
  }

  public synchronized List<Instant> times(Span span) {
    return LongStream.range(span.from(), span.to())
        .mapToObj(point -> Instant.ofEpochMilli(wallMillis[slot(point)]))
        .toList();
  }

  public synchronized long millis(long point) {
    return wallMillis[slot(point)];
  }

  public synchronized long nanos(long point) {
    return nanos[slot(point)];
  }

  /** Fills in one point's columns, for one card or tile after another. */
  public synchronized void copy(long point, List<String> ids, double[] values) {
    for (int at = 0; at < ids.size() * COLUMNS.size(); at++) {
      values[at] = value(byId.get(ids.get(at / COLUMNS.size())), at % COLUMNS.size(), point);
    }
  }

  public synchronized double[][] columns(String id, Span span) {
    double[][] all = byId.get(id);
    double[][] columns = new double[COLUMNS.size()][(int) (span.to() - span.from())];
    for (int column = 0; column < columns.length; column++) {
      int own = column;
      Arrays.setAll(columns[own], row -> value(all, own, span.from() + row));
    }
    return columns;
  }

  /** A point without a value, or one that has been overwritten since, is NaN. */
  private double value(double @Nullable [][] columns, int column, long point) {
    return columns == null || point < count - CAPACITY ? Double.NaN : columns[column][slot(point)];
  }

  private static double[][] emptyColumns() {
    double[][] columns = new double[COLUMNS.size()][CAPACITY];
    for (double[] column : columns) {
      Arrays.fill(column, Double.NaN);
    }
    return columns;
  }

  private static int slot(long point) {
    return (int) (point % CAPACITY);
  }
}
