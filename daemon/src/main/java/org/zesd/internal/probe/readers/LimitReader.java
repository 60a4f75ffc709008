package org.zesd.internal.probe.readers;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.PowerDomain;
import org.zesd.l0.SysmanDevice;

/** Power limits. */
final class LimitReader implements DomainReader {
  private static final String SUSTAINED = "sustained";

  private final Handles<PowerDomain> domains;

  LimitReader(SysmanDevice device) {
    domains = new Handles<>(device::powerDomains);
  }

  @Override
  public void read(SampleCollector samples) throws LevelZeroException {
    for (PowerDomain domain : domains.get()) {
      try {
        limits(domain)
            .forEach(
                (level, watts) ->
                    samples.add(
                        Reading.DOMAIN_LIMIT, Part.of(domain.tile(), domain.kind(), level), watts));
      } catch (LevelZeroException e) {
        if (SampleCollector.reasonFor(e) != Reason.UNSUPPORTED) {
          samples.otherwise(SampleCollector.reasonFor(e));
        }
      }
    }
    List<Sample> limits = samples.of(Reading.DOMAIN_LIMIT);
    Part.WHOLE_DOMAINS.stream()
        .flatMap(kind -> lowest(limits, kind).stream())
        .findFirst()
        .ifPresent(limit -> samples.add(limit.as(Reading.POWER_LIMIT, Part.CARD)));
  }

  /** A B580 has only hwmon's cap, which the driver calls the burst limit. */
  private static Optional<Sample> lowest(List<Sample> limits, String kind) {
    return limits.stream()
        .filter(limit -> !limit.part().onTile())
        .filter(
            limit ->
                Set.of(List.of(kind, SUSTAINED), List.of(kind, "burst"))
                    .contains(limit.part().labels()))
        .min(Comparator.comparingDouble(Sample::number));
  }

  private static Map<String, Double> limits(PowerDomain domain) throws LevelZeroException {
    Map<String, Double> watts = new LinkedHashMap<>();
    try {
      domain
          .limits()
          .forEach(
              limit -> limit.watts().ifPresent(value -> watts.putIfAbsent(limit.level(), value)));
    } catch (LevelZeroException e) {
      if (SampleCollector.reasonFor(e) != Reason.UNSUPPORTED) {
        throw e;
      }
      domain.sustainedLimitWatts().ifPresent(value -> watts.put(SUSTAINED, value));
    }
    return watts;
  }
}
