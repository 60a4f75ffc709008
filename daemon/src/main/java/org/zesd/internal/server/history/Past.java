package org.zesd.internal.server.history;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.server.sampler.ReadingHistory;

/** The stored readings of one span of time. Each card's are read only when they are asked for. */
public final class Past {
  /** The names of the columns. */
  public static final List<String> FIELDS =
      Stream.concat(
              ReadingHistory.COLUMNS.stream().map(reading -> reading.declaration().field()),
              ReadingHistory.COLUMNS.stream()
                  .skip(1)
                  .map(reading -> "peak_" + reading.declaration().field()))
          .toList();

  public static final Duration SECOND = Duration.ofSeconds(1);
  public static final Duration MINUTE = Duration.ofMinutes(1);

  /** Up to this, a span is given by the second if those are kept. */
  private static final Duration SHORT_SPAN = Duration.ofMinutes(15);

  private static final int PERIODS_OF_A_GAP = 3;

  private final Map<String, CardFile> files;
  private final Disk disk;
  private final long firstMinute;
  private final long to;
  private Duration step;
  private long[] times = {};

  /**
   * Finds the times.
   *
   * @param wanted a second, or whole minutes; null for the finest that suits the span
   * @param period how often the daemon samples
   */
  public static Past of(
      Archive archive,
      Snapshot node,
      Instant since,
      Instant until,
      @Nullable Duration wanted,
      Duration period)
      throws IOException {
    return archive.disk.call(() -> new Past(archive, node, since, until, wanted, period));
  }

  private Past(
      Archive archive,
      Snapshot node,
      Instant since,
      Instant until,
      @Nullable Duration wanted,
      Duration period)
      throws IOException {
    disk = archive.disk;
    files = archive.files(node);
    // The minute of a week ago has given its place to this one.
    firstMinute =
        Math.max(since.toEpochMilli(), until.minus(Archive.KEPT).plus(MINUTE).toEpochMilli() - 1)
            / MINUTE.toMillis()
            * MINUTE.toMillis();
    to = until.toEpochMilli();
    dropAbsentCardsWithoutRows(node);
    boolean isShort = Duration.between(since, until).compareTo(SHORT_SPAN) <= 0;
    step = wanted != null ? wanted : isShort ? SECOND : MINUTE;
    if (step.equals(SECOND)) {
      times = secondsFrom(since.toEpochMilli(), Math.max(SECOND.toMillis(), period.toMillis()));
      step = wanted == null && !hasEveryMinute(since.toEpochMilli()) ? MINUTE : SECOND;
    }
    if (!step.equals(SECOND)) {
      long from = firstMinute - Math.floorMod(firstMinute, step.toMillis());
      times = LongStream.iterate(from, time -> time < to, time -> time + step.toMillis()).toArray();
    }
  }

  private void dropAbsentCardsWithoutRows(Snapshot node) throws IOException {
    Set<String> wanted =
        node.devices().stream()
            .map(device -> device.identity().key())
            .collect(Collectors.toCollection(HashSet::new));
    for (Map.Entry<String, CardFile> card : files.entrySet()) {
      if (!wanted.contains(card.getKey())) {
        card.getValue().readMinutes(firstMinute, to, row -> wanted.add(card.getKey()));
      }
    }
    files.keySet().retainAll(wanted);
  }

  /** With one more in each gap. */
  private long[] secondsFrom(long from, long periodMillis) throws IOException {
    SortedSet<Long> kept = new TreeSet<>();
    for (CardFile file : files.values()) {
      file.seconds(from, to).forEach(row -> kept.add(row.millis()));
    }
    LongStream.Builder all = LongStream.builder();
    long last = Long.MAX_VALUE;
    for (long time : kept) {
      if (time - PERIODS_OF_A_GAP * periodMillis > last) {
        all.add(last + periodMillis);
      }
      all.add(time);
      last = time;
    }
    return all.build().toArray();
  }

  /** Whether the seconds that were found leave out no minute that has a row. */
  private boolean hasEveryMinute(long from) throws IOException {
    Set<Long> lacking = new HashSet<>();
    for (CardFile file : files.values()) {
      file.readMinutes(from, to - MINUTE.toMillis(), row -> lacking.add(row.millis()));
    }
    Arrays.stream(times)
        .forEach(time -> lacking.remove(time - Math.floorMod(time, MINUTE.toMillis())));
    return lacking.isEmpty();
  }

  /** Drops the times after the first so many, and returns the first that is dropped. */
  public Optional<Instant> limitTo(int count) {
    Optional<Instant> next = times().skip(count).findFirst();
    times = Arrays.copyOf(times, Math.min(count, times.length));
    return next;
  }

  public Duration step() {
    return step;
  }

  public int size() {
    return times.length;
  }

  /** Of each second, or of the start of each longer step. */
  public Stream<Instant> times() {
    return Arrays.stream(times).mapToObj(Instant::ofEpochMilli);
  }

  /** For each address that has a file, the number of its card's tiles. */
  public Map<String, Integer> tilesByKey() {
    Map<String, Integer> tiles = new TreeMap<>();
    files.forEach((key, file) -> tiles.put(key, file.parts - 1));
    return tiles;
  }

  /** A column for each of {@link #FIELDS}. */
  public double[][] columns(String key, Part part) throws IOException {
    return disk.call(() -> read(key, part));
  }

  private double[][] read(String key, Part part) throws IOException {
    Steps steps = new Steps(times.length);
    CardFile file = files.get(key);
    int index = part.tile() + 1;
    if (file != null && index < file.parts && times.length > 0) {
      gather(steps, file, index);
    }
    for (double[] column : steps.columns()) {
      Arrays.setAll(column, row -> rounded(column[row]));
    }
    return steps.columns();
  }

  private void gather(Steps steps, CardFile file, int part) throws IOException {
    long last = times[times.length - 1];
    if (step.equals(SECOND)) {
      for (Row row : file.seconds(times[0], last + 1)) {
        int at = Arrays.binarySearch(times, row.millis());
        if (at >= 0) {
          steps.add(at, row, Row.Kind.SECOND, part);
        }
      }
    } else {
      long millis = step.toMillis();
      file.readMinutes(
          firstMinute,
          Math.min(to, last + millis),
          row -> steps.add((int) ((row.millis() - times[0]) / millis), row, Row.Kind.MINUTE, part));
    }
  }

  /** Without the digits that storing it as a float has made up. */
  private static double rounded(double value) {
    double scale = value > 1e6 ? 1 : value > 1 ? 1e3 : 1e4;
    return Math.rint(value * scale) / scale;
  }
}
