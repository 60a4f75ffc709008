package org.zesd.internal.server.history;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.server.sampler.ReadingHistory;

/**
 * A card's readings at one second, or over one minute. NaN is a gap.
 *
 * @param values for the card and then for each tile, one for each of its {@link Kind}'s columns
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are never compared, and a week has many.
record Row(long millis, double[] values) {
  /** The first column is the energy total. A minute has the others' peaks after their means. */
  enum Kind {
    SECOND(ReadingHistory.COLUMNS.size()),
    MINUTE(2 * ReadingHistory.COLUMNS.size() - 1);

    final int columns;

    Kind(int columns) {
      this.columns = columns;
    }

    int bytes(int parts) {
      return Long.BYTES + parts * (Double.BYTES + (columns - 1) * Float.BYTES) + Integer.BYTES;
    }
  }

  static Row of(long millis, Kind kind, int parts) {
    double[] values = new double[parts * kind.columns];
    Arrays.fill(values, Double.NaN);
    return new Row(millis, values);
  }

  byte[] toBytes(Kind kind) {
    ByteBuffer out = ByteBuffer.allocate(kind.bytes(values.length / kind.columns)).putLong(millis);
    for (int i = 0; i < values.length; i++) {
      if (i % kind.columns == 0) {
        out.putDouble(values[i]);
      } else {
        out.putFloat((float) values[i]);
      }
    }
    return out.putInt(checksum(out.array(), 0, out.position())).array();
  }

  /** Null if it is damaged. */
  static @Nullable Row read(byte[] bytes, int at, Kind kind, int parts) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int length = kind.bytes(parts) - Integer.BYTES;
    if (in.getInt(at + length) != checksum(bytes, at, length)) {
      return null;
    }
    Row row = new Row(in.position(at).getLong(), new double[parts * kind.columns]);
    for (int i = 0; i < row.values.length; i++) {
      row.values[i] = i % kind.columns == 0 ? in.getDouble() : in.getFloat();
    }
    return row;
  }

  private static int checksum(byte[] bytes, int from, int length) {
    CRC32 sum = new CRC32();
    sum.update(bytes, from, length);
    return (int) sum.getValue();
  }
}
