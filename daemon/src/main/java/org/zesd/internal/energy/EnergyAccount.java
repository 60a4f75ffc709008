package org.zesd.internal.energy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.zesd.internal.readings.DomainSamples;
import org.zesd.internal.readings.Group;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Readings;
import org.zesd.internal.readings.Reason;
import org.zesd.internal.readings.Sample;

/** The meters of one device, and the choice among its overlapping power domains. */
public final class EnergyAccount {
  /** The domains that can stand for a whole card or tile, the best first. */
  private static final List<String> WHOLE = List.of("card", "package", "unknown");

  private final Map<Part, Meter> meters = new HashMap<>();

  /** Returns the raw samples, with totals and power for each domain, each tile and the card. */
  public DomainSamples account(DomainSamples raw, int tiles) {
    Readings counters = new Readings(List.of(raw));
    List<Sample> samples = new ArrayList<>(raw.samples());
    for (Sample counter : counters.all(Reading.RAW_ENERGY)) {
      samples.addAll(meter(counter, counters.get(Reading.RAW_ENERGY_TIME, counter.part())));
    }
    Readings domains =
        new Readings(
            List.of(new DomainSamples(raw.domain(), raw.nanos(), samples, raw.otherwise())));
    List<Part> ofTiles = new ArrayList<>();
    for (int tile = 0; tile < tiles; tile++) {
      Optional<Part> source = whole(domains, tile);
      if (source.isPresent()) {
        ofTiles.add(source.get());
        samples.addAll(totals(domains, Part.ofTile(tile), List.of(source.get())));
      }
    }
    Optional<Part> ofCard = whole(domains, Part.NO_TILE);
    if (ofCard.isPresent() || (tiles > 0 && ofTiles.size() == tiles)) {
      samples.addAll(totals(domains, Part.CARD, ofCard.map(List::of).orElse(ofTiles)));
      samples.add(
          Sample.of(
              Reading.ENERGY_SOURCE,
              Part.CARD,
              ofCard.map(part -> part.labels().get(0)).orElse("tiles")));
    }
    return new DomainSamples(raw.domain(), raw.nanos(), samples, raw.otherwise());
  }

  private List<Sample> meter(Sample counter, Sample clock) {
    Part part = counter.part();
    if (!counter.isPresent()) {
      return List.of(
          counter.as(Reading.DOMAIN_ENERGY, part), counter.as(Reading.DOMAIN_POWER, part));
    }
    Meter meter = meters.computeIfAbsent(part, key -> new Meter());
    OptionalDouble watts = meter.advance(counter.number(), clock.number());
    return List.of(
        Sample.of(Reading.DOMAIN_ENERGY, part, meter.total()),
        watts.isPresent()
            ? Sample.of(Reading.DOMAIN_POWER, part, watts.getAsDouble())
            : Sample.absent(Reading.DOMAIN_POWER, part, Reason.WARMING_UP));
  }

  private static Optional<Part> whole(Readings domains, int tile) {
    Set<Part> listed = domains.parts(Group.POWER_DOMAINS);
    return WHOLE.stream()
        .map(kind -> new Part(tile, List.of(kind)))
        .filter(listed::contains)
        .findFirst();
  }

  private static List<Sample> totals(Readings domains, Part of, List<Part> sources) {
    return List.of(
        Sample.sum(
            Reading.ENERGY,
            of,
            sources.stream().map(part -> domains.get(Reading.DOMAIN_ENERGY, part)).toList()),
        Sample.sum(
            Reading.POWER_DRAW,
            of,
            sources.stream().map(part -> domains.get(Reading.DOMAIN_POWER, part)).toList()));
  }
}
