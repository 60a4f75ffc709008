package org.zesd.internal.server.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.expositionformats.ExpositionFormatWriter;
import io.prometheus.metrics.expositionformats.OpenMetricsTextFormatWriter;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.JobUse;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.readings.Declaration;
import org.zesd.internal.os.Installation;

/** The whole scrape: the devices' families, and the daemon's own meters. */
public final class Metrics {
  private static final ExpositionFormatWriter TEXT = PrometheusTextFormatWriter.builder().build();
  private static final ExpositionFormatWriter OPEN_METRICS =
      OpenMetricsTextFormatWriter.builder().build();

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final OwnWork work;
  private final Set<Object> bound = new HashSet<>();
  private final MultiGauge buildInfo;
  private int lastSize;

  /** The snapshot that is being rendered, which the meters read so that all series agree. */
  private Snapshot rendering = Snapshot.starting();

  public Metrics(
      Declaration.Exposure level,
      boolean showJobOwners,
      Function<Snapshot, List<JobUse>> uses,
      OwnWork work) {
    this.work = work;
    registry
        .getPrometheusRegistry()
        .register(new DeviceCollector(() -> rendering, uses, level, showJobOwners));
    buildInfo =
        MultiGauge.builder("zesd.build.info")
            .description("The version, and whether the devices are simulated. Always 1.")
            .register(registry);
    FunctionCounter.builder(
            "zesd.probe.restarts", this, metrics -> (double) metrics.rendering.probe().restarts())
        .description("Probes that ended and were replaced.")
        .register(registry);
    Gauge.builder("zesd.last.sample.timestamp.seconds", this, Metrics::lastSampleSeconds)
        .description("When a device last answered, or 0 if none has.")
        .register(registry);
    Gauge.builder("zesd.healthy", this, metrics -> metrics.rendering.isHealthy() ? 1 : 0)
        .description("Whether zesd health would pass.")
        .register(registry);
    Gauge.builder("zesd.problems", this, metrics -> metrics.rendering.problems().size())
        .description("Entries under problems in /v1/status.")
        .register(registry);
  }

  /** The type of reply that suits an Accept header. */
  public static String contentType(@Nullable String accept) {
    return formatFor(accept).getContentType();
  }

  private static ExpositionFormatWriter formatFor(@Nullable String accept) {
    return OPEN_METRICS.accepts(accept) ? OPEN_METRICS : TEXT;
  }

  public synchronized byte[] render(Snapshot snapshot, @Nullable String accept) {
    work.bind(registry, bound);
    rendering = snapshot;
    Tags build =
        Tags.of(
            "version",
            Installation.version(),
            "simulated",
            Boolean.toString(snapshot.probe().simulated()));
    buildInfo.register(List.of(MultiGauge.Row.of(build, 1)));
    ByteArrayOutputStream out = new ByteArrayOutputStream(lastSize + lastSize / 16);
    try {
      formatFor(accept).write(out, registry.getPrometheusRegistry().scrape());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    lastSize = out.size();
    return out.toByteArray();
  }

  private double lastSampleSeconds() {
    return rendering.devices().stream()
        .map(DeviceSnapshot::sampledAt)
        .filter(Objects::nonNull)
        .mapToDouble(time -> time.toEpochMilli() / 1e3)
        .max()
        .orElse(0);
  }
}
