package org.zesd.internal.http;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Handler;
import io.prometheus.metrics.expositionformats.ExpositionFormatWriter;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.history.EnergyHistory;
import org.zesd.internal.history.ReadingHistory;
import org.zesd.internal.render.DevicesJson;
import org.zesd.internal.render.FabricJson;
import org.zesd.internal.render.HistoryJson;
import org.zesd.internal.render.Metrics;
import org.zesd.internal.render.Presentation;
import org.zesd.internal.render.StatusJson;
import org.zesd.internal.render.TelemetryJson;
import org.zesd.internal.snapshot.Snapshot;
import org.zesd.internal.snapshot.Target;

/** What each path answers. */
public final class Routes {

  private static final Body OK = Body.text("ok\n");
  private static final String SIMULATED = "Zesd-Simulated";

  /** These depend on who asks, or on when. */
  private static final Set<String> UNREPEATABLE =
      Set.of("/v1/devices/{id}/processes", "/v1/energy");

  private final Presentation presentation;
  private @Nullable Metrics metrics;
  private volatile Rendered current = new Rendered(Snapshot.starting(), null);

  private final ReadingHistory history = new ReadingHistory();
  private final EnergyHistory totals;
  private final EnergyRoute energy;
  private final Subscribers subscribers = new Subscribers(() -> current);

  /** Serves those who wait for a snapshot, off the sampler's thread. One turn at most is queued. */
  private final Executor notifier =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.MINUTES,
          new ArrayBlockingQueue<>(1),
          new ThreadPoolExecutor.DiscardPolicy());

  /** Answers one request from one snapshot. */
  private interface Route {
    Answer answer(Query query, Rendered rendered);
  }

  public Routes(Presentation presentation) {
    this.presentation = presentation;
    this.totals = new EnergyHistory(presentation.interval());
    this.energy = new EnergyRoute(totals, () -> current);
  }

  public void publish(Snapshot snapshot) {
    history.add(snapshot);
    totals.add(snapshot);
    current = new Rendered(snapshot, current);
    if (!energy.isIdle() || !subscribers.isEmpty()) {
      notifier.execute(
          () -> {
            energy.publish(current.snapshot());
            subscribers.publish(current);
          });
    }
  }

  /** Answers a request if the same one has been answered from this snapshot before. */
  boolean repeat(Request request, Response response, Callback callback) {
    Rendered now = current;
    Body body = now.recall(request);
    if (body != null) {
      if (now.snapshot().probe().simulated()) {
        response.getHeaders().put(SIMULATED, "true");
      }
      body.repeat(request, response, callback);
    }
    return body != null;
  }

  void register(RoutesConfig routes) {
    always(routes, "/", (query, now) -> StaticFiles.page());
    always(routes, "/assets/{name}", (query, now) -> StaticFiles.asset(query.pathPart("name")));
    always(routes, "/openapi.yaml", (query, now) -> StaticFiles.openApi());
    always(routes, "/healthz", (query, now) -> OK);
    always(routes, "/metrics", this::metrics);
    always(
        routes,
        "/v1/status",
        (query, now) -> now.json("status", () -> StatusJson.of(now.snapshot(), presentation)));
    whenReady(routes, "/readyz", (query, now) -> OK);
    whenReady(routes, "/v1/devices", this::devices, "visible");
    whenReady(routes, "/v1/devices/{id}", this::device, "visible");
    whenReady(
        routes,
        "/v1/telemetry",
        (query, now) -> now.json("telemetry", () -> TelemetryJson.all(now.snapshot())));
    whenReady(routes, "/v1/devices/{id}/telemetry", ReadingRoutes::telemetry);
    whenReady(routes, "/v1/devices/{id}/telemetry/{field}", ReadingRoutes::number);
    whenReady(routes, "/v1/devices/{id}/processes", ReadingRoutes::processes);
    whenReady(
        routes,
        "/v1/energy",
        energy::answer,
        "at",
        "device",
        "visible",
        "order",
        "mask",
        "hierarchy");
    whenReady(
        routes,
        "/v1/history",
        (query, now) -> new Streamed(HistoryJson.of(now.snapshot(), history)));
    whenReady(routes, "/v1/stream", (query, now) -> subscribers.subscribe());
    whenReady(
        routes,
        "/v1/fabric",
        (query, now) -> now.json("fabric", () -> FabricJson.of(now.snapshot())));
    whenReady(routes, "/v1/topology", TopologyRoutes::json, "visible");
    whenReady(routes, "/v1/topology.xml", TopologyRoutes::xml, "visible");
    whenReady(
        routes,
        "/v1/placement",
        TopologyRoutes::placement,
        "ranks",
        "rank",
        "cpus",
        "per",
        "hierarchy",
        "format",
        "visible",
        "order",
        "mask");
  }

  private Body metrics(Query query, Rendered now) {
    Metrics all = metrics();
    ExpositionFormatWriter format = all.formatFor(query.header("Accept"));
    return now.body(
        format.getContentType(),
        () -> new Body(format.getContentType(), all.render(now.snapshot(), format)));
  }

  /** Made at the first scrape, which on some nodes never comes. */
  private synchronized Metrics metrics() {
    if (metrics == null) {
      metrics = new Metrics(presentation.metrics());
    }
    return metrics;
  }

  private Body devices(Query query, Rendered now) {
    return now.json(
        "devices" + query.visible(),
        () -> DevicesJson.all(query.visibleSnapshot(), presentation.showSerials()));
  }

  private Body device(Query query, Rendered now) {
    Target target = query.target();
    Optional<Set<String>> visible = query.visible();
    if (visible.isPresent() && !visible.get().contains(target.device().id())) {
      throw new Refusal(404, target.id() + " is not among the visible devices");
    }
    return now.json(
        "device " + target.id() + visible,
        () -> DevicesJson.one(query.visibleSnapshot(), target, presentation.showSerials()));
  }

  /** Before the first discovery, an empty list would be a wrong answer. */
  private void whenReady(RoutesConfig routes, String path, Route route, String... parameters) {
    Set<String> allowed = Set.of(parameters);
    always(
        routes,
        path,
        (query, now) -> {
          if (!now.snapshot().ready()) {
            throw new Refusal(503, "zesd is still looking for devices");
          }
          query.allowOnly(allowed);
          return route.answer(query, now);
        });
  }

  private void always(RoutesConfig routes, String path, Route route) {
    Handler handler =
        context -> {
          Rendered now = current;
          if (now.snapshot().probe().simulated()) {
            context.header(SIMULATED, "true");
          }
          Answer answer = route.answer(new Query(context, now.snapshot()), now);
          if (answer instanceof Body body && !UNREPEATABLE.contains(path)) {
            now.remember(Visit.request(context), body);
          }
          answer.send(context);
        };
    routes.get(path, handler).head(path, handler);
  }
}
