package org.zesd.internal.render;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.expositionformats.ExpositionFormatWriter;
import io.prometheus.metrics.expositionformats.OpenMetricsTextFormatWriter;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.Installation;
import org.zesd.internal.readings.Declaration;
import org.zesd.internal.snapshot.DeviceSnapshot;
import org.zesd.internal.snapshot.Snapshot;

/** The whole scrape: the devices' families, and the daemon's own meters. */
public final class Metrics {
  private static final ExpositionFormatWriter TEXT = PrometheusTextFormatWriter.builder().build();
  private static final ExpositionFormatWriter OPEN_METRICS =
      OpenMetricsTextFormatWriter.builder().build();

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Declaration.Exposure level;
  private final MultiGauge buildInfo;
  private final Map<ExpositionFormatWriter, ScrapeLayout> layouts = new HashMap<>();

  /** The snapshot that is being rendered, which the meters read so that all series agree. */
  private Snapshot rendering = Snapshot.starting();

  public Metrics(Declaration.Exposure level) {
    this.level = level;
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
    Gauge.builder("zesd.problems", this, metrics -> metrics.rendering.problems().size())
        .description("Entries under problems in /v1/status.")
        .register(registry);
  }

  public ExpositionFormatWriter formatFor(@Nullable String accept) {
    return OPEN_METRICS.accepts(accept) ? OPEN_METRICS : TEXT;
  }

  public synchronized byte[] render(Snapshot snapshot, ExpositionFormatWriter format) {
    DeviceMetrics devices = new DeviceMetrics(snapshot, level);
    ScrapeLayout layout = layouts.get(format);
    if (layout == null || !layout.fits(devices.series)) {
      layout = new ScrapeLayout(devices.series, format);
      layouts.put(format, layout);
    }
    return layout.fill(devices, ownMeters(snapshot, format));
  }

  private byte[] ownMeters(Snapshot snapshot, ExpositionFormatWriter format) {
    rendering = snapshot;
    Tags build =
        Tags.of(
            "version",
            Installation.version(),
            "simulated",
            Boolean.toString(snapshot.probe().simulated()));
    buildInfo.register(List.of(MultiGauge.Row.of(build, 1)));
    return ScrapeLayout.write(format, registry.getPrometheusRegistry().scrape());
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
