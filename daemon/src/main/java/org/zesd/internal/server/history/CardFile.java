package org.zesd.internal.server.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One card's file, of a fixed size: a line with its version, a row for each minute of a week, and
 * some rings of seconds. Each row has its own time and checksum, so a torn write costs only itself.
 */
final class CardFile {
  static final int MINUTES = 7 * 24 * 60;
  static final int RINGS = 8;
  static final int RING_SECONDS = 600;
  static final long MINUTE_MILLIS = 60_000;

  private static final int HEAD_BYTES = 64;
  private static final Pattern HEAD = Pattern.compile("#zesd version=1 parts=([1-9][0-9]?) *\n");
  private static final int ROWS_AT_ONCE = 240;

  /** The file is no history of this version. */
  static final class Unreadable extends IOException {
    private static final long serialVersionUID = 1;

    Unreadable(String why) {
      super(why);
    }
  }

  final Path path;

  /** The card and its tiles. */
  final int parts;

  private boolean hasDamagedRows;

  private CardFile(Path path, int parts) {
    this.path = path;
    this.parts = parts;
  }

  /** Fills an empty file. It takes room only as its rows are written. */
  static CardFile create(Path empty, Path path, int parts) throws IOException {
    CardFile file = new CardFile(path, parts);
    try (RandomAccessFile out = new RandomAccessFile(empty.toFile(), "rw")) {
      out.write(String.format("%-63s\n", "#zesd version=1 parts=" + parts).getBytes(UTF_8));
      out.setLength(file.secondAt(RINGS * RING_SECONDS));
      out.getFD().sync();
      Files.move(empty, path, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(empty);
    }
    return file;
  }

  static CardFile open(Path path) throws IOException {
    try (InputStream in = new FileInputStream(path.toFile())) {
      Matcher head = HEAD.matcher(new String(in.readNBytes(HEAD_BYTES), UTF_8));
      if (!head.matches()) {
        throw new Unreadable("it is damaged, or of a newer release");
      }
      CardFile file = new CardFile(path, Integer.parseInt(head.group(1)));
      if (!file.isWhole()) {
        throw new Unreadable("it has the wrong size");
      }
      return file;
    }
  }

  boolean isWhole() {
    return path.toFile().length() == secondAt(RINGS * RING_SECONDS);
  }

  boolean hasDamagedRows() {
    return hasDamagedRows;
  }

  private long minuteAt(long slot) {
    return HEAD_BYTES + slot * Row.Kind.MINUTE.bytes(parts);
  }

  private long secondAt(int slot) {
    return minuteAt(MINUTES) + (long) slot * Row.Kind.SECOND.bytes(parts);
  }

  /** The first of the seconds is that ring's row number {@code count}, which wraps. */
  void write(List<Row> minutes, List<Row> seconds, int ring, long count) throws IOException {
    try (RandomAccessFile out = new RandomAccessFile(path.toFile(), "rw")) {
      for (Row minute : minutes) {
        out.seek(minuteAt(Math.floorMod(minute.millis() / MINUTE_MILLIS, MINUTES)));
        out.write(minute.toBytes(Row.Kind.MINUTE));
      }
      for (int done = 0; done < seconds.size(); ) {
        int slot = (int) ((count + done) % RING_SECONDS);
        int end = Math.min(seconds.size(), done + RING_SECONDS - slot);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        seconds.subList(done, end).forEach(row -> bytes.writeBytes(row.toBytes(Row.Kind.SECOND)));
        out.seek(secondAt(ring * RING_SECONDS + slot));
        out.write(bytes.toByteArray());
        done = end;
      }
    }
  }

  void sync() throws IOException {
    try (FileChannel channel = FileChannel.open(path, StandardOpenOption.WRITE)) {
      channel.force(false);
    }
  }

  /** Those that begin in the span, in order. It is at most a week. */
  void readMinutes(long fromMillis, long toMillis, Consumer<Row> each) throws IOException {
    long first = Math.floorDiv(fromMillis, MINUTE_MILLIS);
    long end = Math.min(first + MINUTES, Math.floorDiv(toMillis - 1, MINUTE_MILLIS) + 1);
    LongPredicate isWanted = millis -> millis >= fromMillis && millis < toMillis;
    try (RandomAccessFile in = new RandomAccessFile(path.toFile(), "r")) {
      for (long minute = first; minute < end; ) {
        int slot = Math.floorMod(minute, MINUTES);
        int count = (int) Math.min(Math.min(ROWS_AT_ONCE, MINUTES - slot), end - minute);
        read(in, minuteAt(slot), count, Row.Kind.MINUTE, isWanted, each);
        minute += count;
      }
    }
  }

  /** In no order. */
  void readSeconds(int ring, LongPredicate isWanted, Consumer<Row> each) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(path.toFile(), "r")) {
      read(in, secondAt(ring * RING_SECONDS), RING_SECONDS, Row.Kind.SECOND, isWanted, each);
    }
  }

  /** In order. */
  List<Row> seconds(long fromMillis, long toMillis) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (int ring = 0; ring < RINGS; ring++) {
      readSeconds(ring, millis -> millis >= fromMillis && millis < toMillis, rows::add);
    }
    rows.sort(Comparator.comparingLong(Row::millis));
    return rows;
  }

  private void read(
      RandomAccessFile in,
      long at,
      int count,
      Row.Kind kind,
      LongPredicate isWanted,
      Consumer<Row> each)
      throws IOException {
    int size = kind.bytes(parts);
    ByteBuffer rows = ByteBuffer.allocate(count * size);
    in.seek(at);
    in.readFully(rows.array());
    for (int start = 0; start < rows.capacity(); start += size) {
      // A row that was never written is all zeros.
      long millis = rows.getLong(start);
      Row row = millis == 0 ? null : Row.read(rows.array(), start, kind, parts);
      if (row == null && millis != 0) {
        hasDamagedRows = true;
      } else if (row != null && isWanted.test(millis)) {
        each.accept(row);
      }
    }
  }
}
