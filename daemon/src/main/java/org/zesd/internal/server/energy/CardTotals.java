package org.zesd.internal.server.energy;

import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.model.totals.EnergyTotal;
import org.zesd.internal.model.totals.ErrorTotal;
import org.zesd.internal.model.totals.Gauge;
import org.zesd.internal.model.totals.GaugeTotal;
import org.zesd.internal.model.totals.Grain;
import org.zesd.internal.model.totals.PartTotals;
import org.zesd.internal.model.totals.Sleep;
import org.zesd.internal.model.totals.TotalPoint;

/** The totals of a card and of each of its tiles, in one epoch. */
public final class CardTotals {
  /** A restart, or a stalled machine, can delay a sample this long at any period. */
  static final double SHORTEST_GAP_SECONDS = 3;

  /** A read so shortly before a sample tells no more than that. */
  private static final double NEAR_A_SAMPLE_SECONDS = 0.02;

  private static final double LEAST_JOULES = 1e-4;

  private final String epoch;
  private final Map<Integer, PartTotals> byTile = new TreeMap<>();

  /** For each energy total, where its source stood at its newest point. */
  private final Map<Integer, TotalPoint> ofSources = new HashMap<>();

  /** On the monotonic clock; 0 for never. */
  private long uncorrectableNanos;

  /** So high at first that the first count is no rise. */
  private long uncorrectableErrors = Long.MAX_VALUE;

  public CardTotals(String epoch) {
    this.epoch = epoch;
  }

  /** By tile, with the card's under {@link Part#NO_TILE}. */
  public Map<Integer, PartTotals> byTile() {
    return new HashMap<>(byTile);
  }

  private PartTotals of(int tile) {
    PartTotals totals = byTile.get(tile);
    return totals != null ? totals : PartTotals.none(epoch);
  }

  /**
   * Adds what a source has gained. The time in which the source changes is unmeasured. The points
   * of {@code ofSource} are on the source's scale, like {@code now}.
   */
  TotalPoint follow(
      int tile,
      String source,
      TotalPoint now,
      boolean implausible,
      double longestSeconds,
      Grain ofSource) {
    EnergyTotal total = of(tile).energy();
    TotalPoint before = ofSources.get(tile);
    if (total == null || before == null) {
      total = EnergyTotal.startingAt(epoch, source, TotalPoint.zero(now.nanos()));
    } else if (now.nanos() - total.newest().nanos() <= 0) {
      return total.newest();
    } else {
      TotalPoint last = total.newest();
      boolean hasSlept = last.nanos() != before.nanos();
      double seconds = last.secondsUntil(now.nanos());
      TotalPoint next =
          source.equals(total.source())
              ? last.plus(
                  now.nanos(),
                  now.amount() - before.amount(),
                  Math.min(
                      now.unmeasuredSeconds() - before.unmeasuredSeconds(),
                      hasSlept ? seconds : Double.MAX_VALUE))
              : last.unmeasuredUntil(now.nanos());
      boolean gainedInItsSleep =
          hasSlept && next.amount() - last.amount() > ofSource.mostWatts() * seconds;
      boolean gap = gainedInItsSleep || seconds > Math.max(longestSeconds, SHORTEST_GAP_SECONDS);
      boolean isSound =
          !gap && !implausible && next.unmeasuredSeconds() == last.unmeasuredSeconds();
      total =
          total
              .then(source, next, gap, implausible)
              .with(
                  ofSource.with(
                      isSound
                          ? between(last, next, ofSource.between(), next.amount() - now.amount())
                          : List.of(),
                      ofSource.inferredNanos()),
                  hasSlept
                      ? total
                          .sleep()
                          .then(
                              new Sleep.Waking(
                                  last.amount(), next.amount() - last.amount(), gainedInItsSleep))
                      : total.sleep());
    }
    ofSources.put(tile, now);
    byTile.put(tile, of(tile).with(total));
    return total.newest();
  }

  /** Only those that rise from the one sample to the other, which they do not across a wrap. */
  private static List<TotalPoint> between(
      TotalPoint last, TotalPoint next, List<TotalPoint> reads, double shift) {
    List<TotalPoint> points = new ArrayList<>(0);
    TotalPoint before = last;
    for (TotalPoint read : reads) {
      double amount = read.amount() + shift;
      if (read.nanos() > before.nanos()
          && read.secondsUntil(next.nanos()) > NEAR_A_SAMPLE_SECONDS
          && amount > before.amount() + LEAST_JOULES
          && amount < next.amount() - LEAST_JOULES) {
        before = new TotalPoint(read.nanos(), amount, last.unmeasuredSeconds(), false);
        points.add(before);
      }
    }
    return points;
  }

  /**
   * A card that the kernel has suspended cannot be read, and counts as drawing nothing.
   *
   * @param hasACounter whether it gets a total even if it has never been read
   */
  public void sleep(long nanos, boolean hasACounter, double longestSeconds) {
    if (hasACounter && ofSources.isEmpty()) {
      follow(Part.NO_TILE, EnergyTotal.NO_SOURCE, TotalPoint.zero(nanos), false, 0, Grain.UNKNOWN);
    }
    ofSources.forEach(
        (tile, lastRead) -> {
          EnergyTotal total = requireNonNull(of(tile).energy());
          TotalPoint last = total.newest();
          boolean wasAwake = last.nanos() == lastRead.nanos() && total.sourceIfAny() != null;
          boolean gap =
              last.secondsUntil(nanos)
                  > Math.max(wasAwake ? 0 : longestSeconds, SHORTEST_GAP_SECONDS);
          if (nanos - last.nanos() > 0) {
            Sleep sleep = new Sleep(nanos, total.sleep().wakings());
            byTile.put(
                tile,
                of(tile)
                    .with(
                        total
                            .then(
                                total.source(),
                                gap ? last.unmeasuredUntil(nanos) : last.plus(nanos, 0, 0),
                                gap,
                                false)
                            .with(Grain.UNKNOWN, sleep)));
          }
        });
  }

  /**
   * Takes in the gauges and error counts among the samples.
   *
   * @param longestSeconds the longest time for which one sample stands
   */
  public void learn(DomainSamples samples, int tiles, double longestSeconds) {
    for (int tile = Part.NO_TILE; tile < tiles; tile++) {
      for (Gauge gauge : Gauge.ALL) {
        if (gauge.reading().domain() == samples.domain()) {
          learn(gauge, samples, tile, Math.max(longestSeconds, SHORTEST_GAP_SECONDS));
        }
      }
      if (samples.domain() == Domain.RAS) {
        learnErrors(samples, tile);
      }
    }
  }

  private void learn(Gauge gauge, DomainSamples samples, int tile, double longestSeconds) {
    Sample sample = gauge.in(samples, Part.ofTile(tile));
    GaugeTotal total = of(tile).gauges().get(gauge);
    if (sample.reason() != Reason.UNSUPPORTED && sample.number() >= 0) {
      GaugeTotal next =
          total == null
              ? GaugeTotal.startingAt(samples.nanos())
              : total.then(gauge, sample, samples.nanos(), longestSeconds);
      EnergyTotal energy = of(tile).energy();
      double step = samples.get(Reading.ENERGY_STEP, Part.CARD).number();
      if (gauge == Gauge.POWER && step > Grain.SMOOTH_SECONDS && total != null && energy != null) {
        next = next.withThePeakOf(total, energy, step);
      }
      byTile.put(tile, of(tile).with(gauge, next));
    }
  }

  private void learnErrors(DomainSamples samples, int tile) {
    Map<String, Double> counts = new TreeMap<>();
    ErrorTotal.KINDS.forEach(
        (kind, reading) -> {
          Sample sample = samples.get(reading, Part.ofTile(tile));
          if (sample.isPresent()) {
            counts.put(kind, sample.number());
          }
        });
    ErrorTotal total = of(tile).errors();
    if (!counts.isEmpty()) {
      long nanos = samples.nanos();
      byTile.put(
          tile,
          of(tile)
              .with(
                  total == null
                      ? ErrorTotal.startingAt(nanos, counts)
                      : total.then(nanos, counts)));
    }
  }

  public void noteUncorrectableErrors(long total, long nanos) {
    uncorrectableNanos = total > uncorrectableErrors ? nanos : uncorrectableNanos;
    uncorrectableErrors = total;
  }

  public OptionalLong lastUncorrectableError() {
    return uncorrectableNanos == 0 ? OptionalLong.empty() : OptionalLong.of(uncorrectableNanos);
  }

  /** The ledger takes this room from the start, since it could not grow in a full folder. */
  int usualBytes() {
    return 512 * (ofSources.size() + gaugeCount() + errorCount());
  }

  private int gaugeCount() {
    int count = 0;
    for (PartTotals part : byTile.values()) {
      count += part.gauges().size();
    }
    return count;
  }

  private int errorCount() {
    int count = 0;
    for (PartTotals part : byTile.values()) {
      count += part.errors() == null ? 0 : 1;
    }
    return count;
  }

  void write(DataOutput out) throws IOException {
    out.writeShort(ofSources.size());
    for (Map.Entry<Integer, PartTotals> part : byTile.entrySet()) {
      EnergyTotal energy = part.getValue().energy();
      if (energy != null) {
        out.writeInt(part.getKey());
        out.writeUTF(energy.source());
        StoredTotals.write(out, requireNonNull(ofSources.get(part.getKey())));
        StoredTotals.write(out, energy);
      }
    }
    out.writeShort(gaugeCount());
    for (Map.Entry<Integer, PartTotals> part : byTile.entrySet()) {
      for (Map.Entry<Gauge, GaugeTotal> gauge : part.getValue().gauges().entrySet()) {
        out.writeInt(part.getKey());
        out.writeUTF(gauge.getKey().name());
        StoredTotals.write(out, gauge.getValue());
      }
    }
    out.writeLong(uncorrectableNanos);
    out.writeLong(uncorrectableErrors);
    out.writeShort(errorCount());
    for (Map.Entry<Integer, PartTotals> part : byTile.entrySet()) {
      ErrorTotal errors = part.getValue().errors();
      if (errors != null) {
        out.writeInt(part.getKey());
        StoredTotals.write(out, errors);
      }
    }
  }

  void read(DataInput in, int format) throws IOException {
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      int tile = in.readInt();
      String source = in.readUTF();
      ofSources.put(tile, StoredTotals.readPoint(in));
      byTile.put(tile, of(tile).with(StoredTotals.readEnergy(in, format, epoch, source)));
    }
    for (int left = format == 1 ? 0 : in.readUnsignedShort(); left > 0; left--) {
      int tile = in.readInt();
      String name = in.readUTF();
      Gauge gauge =
          Gauge.ALL.stream()
              .filter(known -> known.name().equals(name))
              .findFirst()
              .orElseThrow(() -> new IOException("it holds an unknown gauge"));
      byTile.put(tile, of(tile).with(gauge, StoredTotals.readGauge(in)));
    }
    uncorrectableNanos = format == 1 ? 0 : in.readLong();
    uncorrectableErrors = format == 1 ? Long.MAX_VALUE : in.readLong();
    for (int left = format < 3 ? 0 : in.readUnsignedShort(); left > 0; left--) {
      int tile = in.readInt();
      byTile.put(tile, of(tile).with(StoredTotals.readErrors(in)));
    }
  }
}
