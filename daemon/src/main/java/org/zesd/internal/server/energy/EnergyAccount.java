package org.zesd.internal.server.energy;

import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.model.totals.Grain;
import org.zesd.internal.model.totals.TotalPoint;

/** The meters of one device in one epoch, and the choice among its overlapping power domains. */
public final class EnergyAccount {
  private static final String TILES = "tiles";
  private static final int MISSES_UNTIL_FALLBACK = 10;
  private static final double BUSY_RATIO = 0.01;

  /** Less than this above the idle power is as likely to be its drift. */
  private static final double WORK_RATIO = 1.005;

  private static final int MOST_BETWEEN = 1024;

  private record Draw(TotalPoint sum, Sample watts) {}

  private final String card;
  private final String epoch;
  private final Map<Part, CounterMeter> meters = new HashMap<>();
  private final CardTotals totals;

  /** For each domain, how many reads in a row have given nothing usable. */
  private final Map<Part, Integer> misses = new HashMap<>();

  /** The reads since the last sample that callers have asked for. */
  private final List<DomainSamples> between = new ArrayList<>();

  /** The domains that the last read left out. Their power needs two reads in a row. */
  private final Set<Part> rested = new HashSet<>();

  /** For each total, its point and its power at the last sample. */
  private final Map<Integer, Draw> lastDraws = new HashMap<>();

  private long idleUntilNanos;
  private double limitWatts;
  private boolean busy;

  /** Takes a text that tells this card from another in the same slot. */
  EnergyAccount(String card, String epoch) {
    this.card = card;
    this.epoch = epoch;
    this.totals = new CardTotals(epoch);
  }

  boolean isOf(String other) {
    return card.equals(other);
  }

  /** The highest limit ever seen bounds the card's power: a lower one may be lifted unnoticed. */
  public void noteLimit(double watts) {
    limitWatts = Math.max(limitWatts, watts);
  }

  /** An energy counter that stands still under load has surely missed something. */
  public void noteUtilization(double ratio) {
    busy = ratio >= BUSY_RATIO;
  }

  /** It counts once the next sample has shown that the counter was sound. */
  public void noteBetween(DomainSamples read) {
    if (between.size() < MOST_BETWEEN) {
      between.add(read);
    }
  }

  /** The card has done no work from the last sample until then. */
  public void noteIdleUntil(long nanos) {
    idleUntilNanos = Math.max(idleUntilNanos, nanos);
  }

  public CardTotals totals() {
    return totals;
  }

  /**
   * Returns the raw samples, with totals and power for each domain, each tile and the card.
   *
   * @param longestSeconds the longest interval whose mean power still counts as the present power
   */
  public DomainSamples account(
      DomainSamples raw, int tiles, double ratedWatts, double longestSeconds) {
    List<Sample> samples = new ArrayList<>(raw.samples());
    Map<Part, Sample> power = new LinkedHashMap<>();
    PowerBounds bounds = new PowerBounds(limitWatts, ratedWatts, busy);
    Sample step = raw.get(Reading.ENERGY_STEP, Part.CARD);
    Grain grain =
        new Grain(
            List.of(),
            0,
            bounds.mostWatts(),
            step.isPresent() ? step.number() : Grain.STEP_SECONDS);
    for (Sample counter : Sample.allOf(Reading.RAW_ENERGY, raw.samples())) {
      Part part = counter.part();
      CounterMeter.Raw reading =
          new CounterMeter.Raw(
              counter.number(), raw.get(Reading.RAW_ENERGY_TIME, part).number(), raw.nanos());
      // Some cards have a counter that never leaves 0.
      Sample usable =
          counter.isPresent() && counter.number() <= 0
              ? Sample.absent(Reading.RAW_ENERGY, part, Reason.IMPLAUSIBLE)
              : counter;
      Sample watts =
          usable.isPresent()
              ? advance(part, reading, bounds, longestSeconds)
              : usable.as(Reading.DOMAIN_POWER, part);
      if (counter.reason() == Reason.RESTING) {
        rested.add(part);
      } else if (rested.remove(part) && usable.isPresent()) {
        watts = Sample.absent(Reading.DOMAIN_POWER, part, Reason.RESTING);
      }
      misses.put(
          part,
          usable.isPresent()
              ? 0
              : Math.min(misses.getOrDefault(part, 0) + 1, MISSES_UNTIL_FALLBACK));
      power.put(part, watts);
      samples.add(watts);
      samples.add(
          usable.isPresent()
              ? rounded(Reading.DOMAIN_ENERGY, part, meter(part).total().amount())
              : usable.as(Reading.DOMAIN_ENERGY, part));
    }
    List<Part> ofTiles = new ArrayList<>();
    for (int tile = 0; tile < tiles; tile++) {
      Optional<Part> source = whole(tile, power.keySet());
      if (source.isPresent()) {
        ofTiles.add(source.get());
        samples.addAll(
            total(
                tile,
                source.get().labels().get(0),
                List.of(source.get()),
                power,
                raw.nanos(),
                longestSeconds,
                grain));
      }
    }
    Optional<Part> own = whole(Part.NO_TILE, power.keySet());
    if (own.filter(this::counts).isEmpty()
        && tiles > 0
        && ofTiles.size() == tiles
        && ofTiles.stream().allMatch(this::counts)) {
      samples.addAll(
          total(Part.NO_TILE, TILES, ofTiles, power, raw.nanos(), longestSeconds, grain));
    } else if (own.isPresent()) {
      samples.addAll(
          total(
              Part.NO_TILE,
              own.get().labels().get(0),
              List.of(own.get()),
              power,
              raw.nanos(),
              longestSeconds,
              grain));
    }
    between.clear();
    return new DomainSamples(raw.domain(), raw.nanos(), samples, raw.otherwise());
  }

  private Sample advance(
      Part part, CounterMeter.Raw reading, PowerBounds bounds, double longestSeconds) {
    CounterMeter meter = meters.get(part);
    if (meter == null) {
      meters.put(part, new CounterMeter(reading));
      return Sample.absent(Reading.DOMAIN_POWER, part, Reason.WARMING_UP);
    }
    boolean afterAGap = meter.total().secondsUntil(reading.nanos()) > longestSeconds;
    OptionalDouble watts = meter.advance(reading, bounds);
    return watts.isPresent() && !afterAGap
        ? rounded(Reading.DOMAIN_POWER, part, watts.getAsDouble())
        : Sample.absent(
            Reading.DOMAIN_POWER, part, afterAGap ? Reason.WARMING_UP : Reason.IMPLAUSIBLE);
  }

  /** One failed read must not change what a total means. */
  private boolean counts(Part domain) {
    return meters.containsKey(domain) && misses.getOrDefault(domain, 0) < MISSES_UNTIL_FALLBACK;
  }

  private Optional<Part> whole(int tile, Set<Part> listed) {
    Part best = null;
    for (String kind : Part.WHOLE_DOMAINS) {
      Part candidate = new Part(tile, List.of(kind));
      if (listed.contains(candidate) && (best == null || (!counts(best) && counts(candidate)))) {
        best = candidate;
      }
    }
    return Optional.ofNullable(best);
  }

  private List<Sample> total(
      int tile,
      String name,
      List<Part> sources,
      Map<Part, Sample> power,
      long nanos,
      double longestSeconds,
      Grain grain) {
    Part owner = Part.ofTile(tile);
    TotalPoint sum = TotalPoint.zero(nanos);
    boolean implausible = false;
    List<Sample> watts = new ArrayList<>();
    for (Part source : sources) {
      CounterMeter meter = meters.get(source);
      if (meter == null || meter.total().nanos() != nanos) {
        Sample why = requireNonNull(power.get(source));
        return Stream.of(
                Reading.ENERGY, Reading.UNMEASURED, Reading.POWER_DRAW, Reading.ENERGY_SOURCE)
            .map(reading -> why.as(reading, owner))
            .toList();
      }
      watts.add(requireNonNull(power.get(source)));
      sum = sum.plus(nanos, meter.total().amount(), meter.total().unmeasuredSeconds());
      implausible |= meter.wasImplausible();
    }
    Sample draw = Sample.sum(Reading.POWER_DRAW, owner, watts);
    List<TotalPoint> points = readsBetween(sources, sum);
    endOfIdling(lastDraws.put(tile, new Draw(sum, draw)), points.isEmpty() ? sum : points.get(0))
        .ifPresent(point -> points.add(0, point));
    TotalPoint now =
        totals.follow(
            tile, name, sum, implausible, longestSeconds, grain.with(points, idleUntilNanos));
    return List.of(
        rounded(Reading.ENERGY, owner, now.amount()),
        rounded(Reading.UNMEASURED, owner, now.unmeasuredSeconds()),
        draw,
        Sample.of(Reading.ENERGY_SOURCE, owner, name));
  }

  /** Work that ends a doze would else be spread over all of it, and a job lose its first second. */
  private Optional<TotalPoint> endOfIdling(@Nullable Draw last, TotalPoint next) {
    if (last == null || !last.watts.isPresent() || idleUntilNanos <= last.sum.nanos()) {
      return Optional.empty();
    }
    double idleJoules = last.watts.number() * last.sum.secondsUntil(idleUntilNanos);
    double allJoules = last.watts.number() * last.sum.secondsUntil(next.nanos());
    return Optional.of(last.sum.plus(idleUntilNanos, idleJoules, 0))
        .filter(
            any ->
                next.nanos() > idleUntilNanos
                    && next.amount() - last.sum.amount() > WORK_RATIO * allJoules);
  }

  /** Each read in between is counted back from this sample. */
  private List<TotalPoint> readsBetween(List<Part> sources, TotalPoint sum) {
    List<TotalPoint> points = new ArrayList<>();
    for (DomainSamples read : between) {
      if (sources.stream().allMatch(source -> read.get(Reading.RAW_ENERGY, source).isPresent())) {
        double since =
            sources.stream()
                .mapToDouble(
                    source ->
                        meter(source).rawJoules() - read.get(Reading.RAW_ENERGY, source).number())
                .sum();
        points.add(sum.plus(read.nanos(), -since, 0));
      }
    }
    return points;
  }

  private CounterMeter meter(Part part) {
    return requireNonNull(meters.get(part));
  }

  private static Sample rounded(Reading reading, Part part, double value) {
    return Sample.of(reading, part, toMicro(value));
  }

  /** The driver counts microjoules, and further digits are only the noise of arithmetic. */
  public static double toMicro(double value) {
    return Math.rint(value * 1e6) / 1e6;
  }

  void write(DataOutput out) throws IOException {
    out.writeUTF(card);
    out.writeUTF(epoch);
    out.writeDouble(limitWatts);
    out.writeShort(meters.size());
    for (Map.Entry<Part, CounterMeter> meter : meters.entrySet()) {
      out.writeInt(meter.getKey().tile());
      out.writeUTF(meter.getKey().labels().get(0));
      meter.getValue().write(out);
    }
    totals.write(out);
  }

  static EnergyAccount read(DataInput in, int format) throws IOException {
    EnergyAccount account = new EnergyAccount(in.readUTF(), in.readUTF());
    account.limitWatts = Ledger.readAmount(in);
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      account.meters.put(
          new Part(in.readInt(), List.of(in.readUTF())), CounterMeter.read(in, format));
    }
    account.totals.read(in, format);
    return account;
  }
}
