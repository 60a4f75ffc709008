package org.zesd.internal.server.energy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.zesd.internal.model.totals.EnergyTotal;
import org.zesd.internal.model.totals.ErrorTotal;
import org.zesd.internal.model.totals.GaugeTotal;
import org.zesd.internal.model.totals.Grain;
import org.zesd.internal.model.totals.Peaks;
import org.zesd.internal.model.totals.Sleep;
import org.zesd.internal.model.totals.TotalPoint;

/** Totals as the ledger holds them. docs/internals/formats.md has the format. */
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
    out.writeDouble(total.doubtfulJoules());
  }

  static EnergyTotal readEnergy(DataInput in, int format, String epoch, String source)
      throws IOException {
    return format == 1
        ? EnergyTotal.startingAt(epoch, source, readPoint(in))
        : new EnergyTotal(
            epoch,
            source,
            readPoints(in),
            readPoints(in),
            in.readLong(),
            format == 2 ? 0 : Ledger.readAmount(in),
            Grain.UNKNOWN,
            Sleep.NONE);
  }

  static void write(DataOutput out, GaugeTotal total) throws IOException {
    writePoints(out, total.recent());
    writePeaks(out, total.peaks().falling());
    writePeaks(out, total.peaks().recent());
  }

  static GaugeTotal readGauge(DataInput in) throws IOException {
    return new GaugeTotal(readPoints(in), new Peaks(readPeaks(in), readPeaks(in)));
  }

  static void write(DataOutput out, ErrorTotal total) throws IOException {
    out.writeLong(total.firstNanos());
    out.writeShort(total.spans().size());
    for (ErrorTotal.Span span : total.spans()) {
      out.writeLong(span.from());
      out.writeLong(span.to());
      writeCounts(out, span.counts());
    }
  }

  static ErrorTotal readErrors(DataInput in) throws IOException {
    long first = in.readLong();
    List<ErrorTotal.Span> spans =
        readAll(in, () -> new ErrorTotal.Span(in.readLong(), in.readLong(), readCounts(in)));
    if (spans.isEmpty()) {
      throw new IOException("it holds error counts without a read");
    }
    return new ErrorTotal(first, spans);
  }

  private static void writeCounts(DataOutput out, Map<String, Double> counts) throws IOException {
    out.writeShort(counts.size());
    for (Map.Entry<String, Double> count : counts.entrySet()) {
      out.writeUTF(count.getKey());
      out.writeDouble(count.getValue());
    }
  }

  private static Map<String, Double> readCounts(DataInput in) throws IOException {
    Map<String, Double> counts = new TreeMap<>();
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      counts.put(in.readUTF(), Ledger.readAmount(in));
    }
    return counts;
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
