package org.zesd.internal.server.energy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.zesd.internal.model.totals.EnergyTotal;
import org.zesd.internal.model.totals.GaugeTotal;
import org.zesd.internal.model.totals.Peaks;
import org.zesd.internal.model.totals.TotalPoint;

/** Totals as the ledger holds them. docs/energy.md has the format. */
final class StoredTotals {
  private interface Reader<T> {
    T read() throws IOException;
  }

  private StoredTotals() {}

  static void write(DataOutput out, TotalPoint point) throws IOException {
    out.writeLong(point.nanos());
    out.writeDouble(point.amount());
    out.writeDouble(point.unmeasuredSeconds());
  }

  static TotalPoint readPoint(DataInput in) throws IOException {
    return new TotalPoint(in.readLong(), Ledger.readAmount(in), Ledger.readAmount(in), false);
  }

  static void write(DataOutput out, EnergyTotal total) throws IOException {
    writePoints(out, total.recent());
    writePoints(out, total.anchors());
    out.writeLong(total.implausibleNanos());
  }

  static EnergyTotal readEnergy(DataInput in, int format, String epoch, String source)
      throws IOException {
    return format == 1
        ? EnergyTotal.startingAt(epoch, source, readPoint(in))
        : new EnergyTotal(epoch, source, readPoints(in), readPoints(in), in.readLong());
  }

  static void write(DataOutput out, GaugeTotal total) throws IOException {
    writePoints(out, total.recent());
    writePeaks(out, total.peaks().falling());
    writePeaks(out, total.peaks().recent());
  }

  static GaugeTotal readGauge(DataInput in) throws IOException {
    return new GaugeTotal(readPoints(in), new Peaks(readPeaks(in), readPeaks(in)));
  }

  private static void writePoints(DataOutput out, List<TotalPoint> points) throws IOException {
    out.writeShort(points.size());
    for (TotalPoint point : points) {
      write(out, point);
      out.writeBoolean(point.afterGap());
    }
  }

  private static List<TotalPoint> readPoints(DataInput in) throws IOException {
    List<TotalPoint> points =
        readAll(
            in,
            () ->
                new TotalPoint(
                    in.readLong(), Ledger.readAmount(in), Ledger.readAmount(in), in.readBoolean()));
    if (points.isEmpty()) {
      throw new IOException("it holds a total without a point");
    }
    return points;
  }

  private static void writePeaks(DataOutput out, List<Peaks.Peak> peaks) throws IOException {
    out.writeShort(peaks.size());
    for (Peaks.Peak peak : peaks) {
      out.writeLong(peak.from());
      out.writeLong(peak.to());
      out.writeDouble(peak.value());
      out.writeLong(peak.lastFrom());
    }
  }

  private static List<Peaks.Peak> readPeaks(DataInput in) throws IOException {
    return readAll(
        in,
        () -> new Peaks.Peak(in.readLong(), in.readLong(), Ledger.readAmount(in), in.readLong()));
  }

  private static <T> List<T> readAll(DataInput in, Reader<T> reader) throws IOException {
    List<T> items = new ArrayList<>();
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      items.add(reader.read());
    }
    return items;
  }
}
