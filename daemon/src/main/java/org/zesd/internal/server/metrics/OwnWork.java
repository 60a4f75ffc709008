package org.zesd.internal.server.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Reason;

/**
 * Counts the daemon's own work. Micrometer is given the counts at a scrape, so that a node that is
 * never scraped never loads it.
 */
public final class OwnWork {
  /** The reads of the domains that have one name in {@code --disable}. */
  private record Reads(LongAdder count, LongAdder nanos, LongAdder failures) {}

  private record Answered(String route, int status) {}

  private final Map<String, Reads> reads = new ConcurrentHashMap<>();
  private final Map<Answered, LongAdder> requests = new ConcurrentHashMap<>();
  private final Map<String, LongAdder> refusals = new ConcurrentHashMap<>();

  public void read(DomainSamples samples, long tookNanos) {
    Reads of =
        reads.computeIfAbsent(
            samples.domain().flag(),
            flag -> new Reads(new LongAdder(), new LongAdder(), new LongAdder()));
    of.count().increment();
    of.nanos().add(tookNanos);
    if (samples.mentions(Reason.FAILED)) {
      of.failures().increment();
    }
  }

  public void answered(String route, int status) {
    requests.computeIfAbsent(new Answered(route, status), key -> new LongAdder()).increment();
  }

  public void refused(String limit) {
    refusals.computeIfAbsent(limit, key -> new LongAdder()).increment();
  }

  /** Registers a meter for each count that is not yet among those {@code bound}. */
  void bind(MeterRegistry registry, Set<Object> bound) {
    reads.forEach(
        (domain, of) -> {
          if (bound.add(of)) {
            FunctionTimer.builder(
                    "zesd.read",
                    of,
                    all -> all.count().sum(),
                    all -> all.nanos().doubleValue(),
                    TimeUnit.NANOSECONDS)
                .description("The time that the probe takes to read one domain of one device.")
                .tag("domain", domain)
                .register(registry);
            count(
                registry,
                "zesd.read.failures",
                "Reads in which the driver gave an error.",
                of.failures(),
                Tags.of("domain", domain));
          }
        });
    requests.forEach(
        (key, count) -> {
          if (bound.add(count)) {
            count(
                registry,
                "zesd.http.requests",
                "Requests that have been answered.",
                count,
                Tags.of("route", key.route(), "status", Integer.toString(key.status())));
          }
        });
    refusals.forEach(
        (limit, count) -> {
          if (bound.add(count)) {
            count(
                registry,
                "zesd.http.refusals",
                "Times that a caller has run into a limit.",
                count,
                Tags.of("limit", limit));
          }
        });
  }

  private static void count(
      MeterRegistry registry, String name, String help, LongAdder count, Tags tags) {
    FunctionCounter.builder(name, count, LongAdder::doubleValue)
        .description(help)
        .tags(tags)
        .register(registry);
  }
}
