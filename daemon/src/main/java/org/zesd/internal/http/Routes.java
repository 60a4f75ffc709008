package org.zesd.internal.http;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.prometheus.metrics.expositionformats.ExpositionFormatWriter;
import io.prometheus.metrics.expositionformats.OpenMetricsTextFormatWriter;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.util.function.Function;
import org.zesd.internal.render.DevicesJson;
import org.zesd.internal.render.FabricJson;
import org.zesd.internal.render.Metrics;
import org.zesd.internal.render.Presentation;
import org.zesd.internal.render.StatusJson;
import org.zesd.internal.render.Target;
import org.zesd.internal.render.TelemetryJson;
import org.zesd.internal.snapshot.Export;
import org.zesd.internal.snapshot.Snapshot;

/** What each path answers. */
public final class Routes {
  private static final ExpositionFormatWriter TEXT_FORMAT =
      PrometheusTextFormatWriter.builder().build();
  private static final ExpositionFormatWriter OPEN_METRICS =
      OpenMetricsTextFormatWriter.builder().build();
  private static final Body OK = Body.text("ok\n");

  private final Presentation presentation;
  private final Metrics metrics;
  private volatile Rendered current = new Rendered(Snapshot.starting(), null);

  /** Answers one request from one snapshot. */
  private interface Route {
    Body answer(Context context, Rendered rendered);
  }

  public Routes(Presentation presentation) {
    this.presentation = presentation;
    this.metrics = new Metrics(presentation.metrics());
  }

  public void publish(Snapshot snapshot) {
    current = new Rendered(snapshot, current);
  }

  void register(RoutesConfig routes) {
    always(routes, "/healthz", (context, now) -> OK);
    always(routes, "/metrics", this::metrics);
    always(
        routes,
        "/v1/status",
        (context, now) ->
            now.body("status", () -> Body.json(StatusJson.of(now.snapshot(), presentation))));
    whenReady(routes, "/readyz", (context, now) -> OK);
    whenReady(
        routes,
        "/v1/devices",
        (context, now) ->
            now.body(
                "devices",
                () -> Body.json(DevicesJson.all(now.snapshot(), presentation.showSerials()))));
    whenReady(
        routes,
        "/v1/devices/{id}",
        perTarget("device", target -> DevicesJson.one(target, presentation.showSerials())));
    whenReady(
        routes,
        "/v1/telemetry",
        (context, now) ->
            now.body("telemetry", () -> Body.json(TelemetryJson.all(now.snapshot()))));
    whenReady(routes, "/v1/devices/{id}/telemetry", perTarget("telemetry", TelemetryJson::one));
    whenReady(
        routes,
        "/v1/fabric",
        (context, now) -> now.body("fabric", () -> Body.json(FabricJson.of(now.snapshot()))));
    whenReady(routes, "/v1/topology.xml", Routes::topologyXml);
  }

  private Body metrics(Context context, Rendered now) {
    ExpositionFormatWriter format =
        OPEN_METRICS.accepts(context.header("Accept")) ? OPEN_METRICS : TEXT_FORMAT;
    return now.body(
        format.getContentType(),
        () -> new Body(format.getContentType(), metrics.render(now.snapshot(), format)));
  }

  private static Body topologyXml(Context context, Rendered now) {
    Export export = now.snapshot().export();
    byte[] xml = export.xml().orElseThrow(() -> new Refusal(503, export.whyNone()));
    return now.exportBody("xml", () -> new Body("application/xml", xml).withEtag());
  }

  private static Route perTarget(String name, Function<Target, byte[]> render) {
    return (context, now) -> {
      String id = context.pathParam("id");
      Target target =
          Target.all(now.snapshot().devices()).stream()
              .filter(each -> each.id().equalsIgnoreCase(id))
              .findFirst()
              .orElseThrow(
                  () ->
                      new Refusal(404, "no device or tile is named '" + id + "'; see /v1/devices"));
      return now.body(name + " " + target.id(), () -> Body.json(render.apply(target)));
    };
  }

  /** Before the first discovery, an empty list would be a wrong answer. */
  private void whenReady(RoutesConfig routes, String path, Route route) {
    always(
        routes,
        path,
        (context, now) -> {
          if (!now.snapshot().ready()) {
            context.header("Retry-After", "1");
            throw new Refusal(503, "zesd is still looking for devices");
          }
          return route.answer(context, now);
        });
  }

  private void always(RoutesConfig routes, String path, Route route) {
    Handler handler =
        context -> {
          Rendered now = current;
          if (now.snapshot().probe().simulated()) {
            context.header("Zesd-Simulated", "true");
          }
          route.answer(context, now).send(context);
        };
    routes.get(path, handler).head(path, handler);
  }
}
