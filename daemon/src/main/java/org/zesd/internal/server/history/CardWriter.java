package org.zesd.internal.server.history;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.zesd.internal.server.sampler.ReadingHistory;

/** Copies one card's new seconds from the heap to its file, with the minutes that they make. */
final class CardWriter {
  /** A minute has no more points than this, and its row is made of all of them. */
  private static final int POINTS_OF_A_MINUTE = 64;

  final CardFile file;

  /** The time of the last second that earlier runs stored, or 0. */
  final long storedUntilMillis;

  /** Each run of the daemon has one, so that what came before a crash is kept. */
  private final int ring;

  /** What the last run left of the minute in which this one began. */
  private List<Row> inherited;

  private long written;
  private long nextPoint;
  private boolean isSynced = true;

  CardWriter(CardFile file, long firstPoint, long firstMillis) throws IOException {
    this.file = file;
    this.nextPoint = firstPoint;
    long[] newest = new long[CardFile.RINGS];
    for (int each = 0; each < newest.length; each++) {
      int own = each;
      file.readSeconds(own, any -> true, row -> newest[own] = Math.max(newest[own], row.millis()));
    }
    // Seconds that lie ahead are from before the clock was set back, so they are the oldest.
    ring =
        IntStream.range(0, newest.length)
            .boxed()
            .min(
                Comparator.comparing(
                        (Integer each) -> newest[each] > 0 && newest[each] <= firstMillis)
                    .thenComparing(each -> newest[each]))
            .orElseThrow();
    storedUntilMillis = LongStream.of(newest).max().orElseThrow();
    inherited = file.seconds(minuteOf(firstMillis), firstMillis);
  }

  private static long minuteOf(long millis) {
    return millis - Math.floorMod(millis, CardFile.MINUTE_MILLIS);
  }

  /** Takes the ids of the card and of its tiles. */
  void catchUp(ReadingHistory heap, List<String> ids, ReadingHistory.Span span) throws IOException {
    List<Row> all = new ArrayList<>(inherited);
    List<Row> fresh = new ArrayList<>();
    for (long point = Math.max(span.from(), nextPoint - POINTS_OF_A_MINUTE);
        point < span.to();
        point++) {
      Row row = Row.of(heap.millis(point), Row.Kind.SECOND, file.parts);
      heap.copy(point, ids, row.values());
      all.add(row);
      if (point >= nextPoint) {
        fresh.add(row);
      }
    }
    if (!fresh.isEmpty()) {
      List<Row> minutes =
          fresh.stream()
              .map(row -> minuteOf(row.millis()))
              .distinct()
              .map(start -> minute(start, all))
              .toList();
      isSynced = false;
      file.write(minutes, fresh, ring, written);
      written += fresh.size();
      nextPoint = span.to();
      inherited = written > POINTS_OF_A_MINUTE ? List.of() : inherited;
    }
  }

  private Row minute(long start, List<Row> seconds) {
    Row minute = Row.of(start, Row.Kind.MINUTE, file.parts);
    for (int part = 0; part < file.parts; part++) {
      Steps step = new Steps(1);
      for (Row second : seconds) {
        if (minuteOf(second.millis()) == start) {
          step.add(0, second, Row.Kind.SECOND, part);
        }
      }
      for (int column = 0; column < Row.Kind.MINUTE.columns; column++) {
        minute.values()[part * Row.Kind.MINUTE.columns + column] = step.columns()[column][0];
      }
    }
    return minute;
  }

  void sync() throws IOException {
    if (!isSynced) {
      file.sync();
      isSynced = true;
    }
  }
}
