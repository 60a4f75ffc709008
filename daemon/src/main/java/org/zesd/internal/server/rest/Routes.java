package org.zesd.internal.server.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.zesd.internal.server.rest.Route.Sharing.SNAPSHOT;
import static org.zesd.internal.server.rest.Route.Sharing.TOPOLOGY;

import io.javalin.http.Context;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.SnapshotSink;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Declaration;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.server.books.JobAccounts;
import org.zesd.internal.server.events.EventLog;
import org.zesd.internal.server.history.Archive;
import org.zesd.internal.server.http.Answer;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.Endpoint;
import org.zesd.internal.server.http.EventStreams;
import org.zesd.internal.server.http.Refusal;
import org.zesd.internal.server.jobs.JobFolder;
import org.zesd.internal.server.launch.CallerEnvironment;
import org.zesd.internal.server.launch.RankRequest;
import org.zesd.internal.server.launch.Rejection;
import org.zesd.internal.server.metrics.Metrics;
import org.zesd.internal.server.metrics.OwnWork;
import org.zesd.internal.server.sampler.Published;

/** The table of routes. As a sink, it serves the requests that wait for a snapshot. */
public final class Routes implements SnapshotSink {
  private static final Body OK = Body.text("ok\n");

  /** A snapshot, with the replies that are shared while it lasts and while its topology does. */
  private record Current(Snapshot snapshot, ReplyCache ofSnapshot, ReplyCache ofTopology) {}

  private final Published published;
  private final OwnWork work;
  private final Presentation presentation;
  private final SampleWaiters waiters;
  private final EnergyRoutes energy;

  private final JobAccounts accounts;
  private final JobRoutes jobs;
  private final HistoryRoute history;
  private final EventLog events;

  /** Null unless the daemon is private. */
  private final @Nullable Callers callers;

  private final PlacementRoutes placement = new PlacementRoutes();
  private final EventStreams streams = new EventStreams();
  private Current current = new Current(Snapshot.starting(), new ReplyCache(), new ReplyCache());
  private @Nullable Metrics metrics;

  public Routes(
      Published published,
      OwnWork work,
      Presentation presentation,
      JobAccounts accounts,
      JobFolder jobFolder,
      EventLog events,
      Archive archive,
      @Nullable Callers callers) {
    this.history = new HistoryRoute(published.readings(), archive, presentation.interval());
    this.events = events;
    this.callers = callers;
    this.accounts = accounts;
    this.published = published;
    this.work = work;
    this.presentation = presentation;
    this.waiters = new SampleWaiters(published);

    this.jobs =
        new JobRoutes(accounts, jobFolder, published, waiters, presentation.showJobOwners());
    this.energy = new EnergyRoutes(published, waiters);
  }

  private List<Route> table() {
    return List.of(
        Route.of("/", query -> StaticFiles.page()).fromTheStart(),
        Route.of("/assets/{name}", query -> StaticFiles.asset(query.pathPart("name")))
            .fromTheStart(),
        Route.of("/openapi.yaml", query -> StaticFiles.openApi()).fromTheStart(),
        Route.of("/healthz", query -> OK).fromTheStart(),
        Route.of("/readyz", Routes::ready),
        Route.shared(SNAPSHOT, "/metrics", this::metrics)
            .fromTheStart()
            .varyingBy(query -> Metrics.contentType(query.header("Accept")))
            .needing(Need.GLANCE, query -> presentation.metrics() == Declaration.Exposure.FULL),
        Route.shared(
                SNAPSHOT,
                "/v1/status",
                query -> Body.json(StatusJson.of(query.snapshot(), presentation)))
            .fromTheStart(),
        Route.shared(SNAPSHOT, "/v1/devices", this::devices, "visible")
            .varyingBy(query -> "" + query.isRoot()),
        Route.shared(SNAPSHOT, "/v1/devices/{id}", this::device, "visible")
            .varyingBy(query -> "" + query.isRoot()),
        Route.shared(
                SNAPSHOT, "/v1/telemetry", query -> Body.json(TelemetryJson.all(query.snapshot())))
            .withAllReadings(),
        Route.of("/v1/telemetry/fresh", query -> ReadingRoutes.fresh(published, waiters))
            .withAllReadings(),
        Route.shared(SNAPSHOT, "/v1/devices/{id}/telemetry", ReadingRoutes::telemetry)
            .withAllReadings(),
        Route.of("/v1/devices/{id}/telemetry/{field}", ReadingRoutes::number)
            .needing(Need.WATCH, query -> Reading.isDetail(query.pathPart("field"))),
        Route.of("/v1/devices/{id}/processes", ReadingRoutes::processes).needing(Need.WATCH),
        Route.of(
                "/v1/energy",
                energy::energy,
                "at",
                "device",
                "visible",
                "order",
                "mask",
                "hierarchy")
            .needing(Need.WATCH),
        Route.of("/v1/mark", energy::mark, "device")
            .needing(Need.MEASURE)
            .alsoTaking(AskedTime.PARAMETERS)
            .alsoTaking(CallerEnvironment.PARAMETERS),
        Route.of(
                "/v1/report",
                energy::report,
                "format",
                "job_id",
                "rank",
                "user",
                "account",
                "partition",
                "command",
                "exit_code",
                "ranks")
            .alsoTaking(AskedTime.PARAMETERS)
            .needing(Need.MEASURE)
            .withBody(),
        Route.of("/v1/phases", energy::phases).needing(Need.MEASURE).withBody(),
        Route.of("/v1/read", LibraryRoutes::read, "field", "device")
            .needing(Need.WATCH, LibraryRoutes::readsDetails)
            .alsoTaking(CallerEnvironment.PARAMETERS),
        Route.of(
                "/v1/samples",
                query -> LibraryRoutes.samples(query, published),
                "read_ms",
                "device",
                "since",
                "until",
                "now")
            .needing(Need.MEASURE)
            .alsoTaking(CallerEnvironment.PARAMETERS),
        Route.of("/v1/processes", ReadingRoutes::allProcesses).needing(Need.WATCH),
        Route.of("/v1/table", query -> NodeTable.of(query, callers != null), "view", "users")
            .needing(Need.WATCH),
        Route.of("/v1/callers", this::admit).fromTheStart().withBody(),
        Route.of("/v1/events", query -> EventsJson.of(query, events), "since", "after"),
        Route.of("/v1/jobs", jobs::list),
        Route.of("/v1/job-reports", jobs::reports),
        Route.of(
            "/v1/jobs/{id}", query -> jobs.report(query, query.pathPart("id")), "format", "start"),
        Route.of(
            "/v1/jobs/{namespace}/{pod}",
            query -> jobs.report(query, query.pathPart("namespace") + "/" + query.pathPart("pod")),
            "format"),
        Route.of("/v1/epilog", jobs::epilog, "name").withBody(),
        Route.of("/v1/trace", this::trace, "device")
            .needing(Need.WATCH)
            .alsoTaking(CallerEnvironment.PARAMETERS),
        Route.of("/v1/history", history::answer).alsoTaking(HistoryRoute.PARAMETERS),
        Route.of("/v1/stream", query -> streams.subscribe("text/event-stream", this::event))
            .needing(Need.WATCH, query -> true),
        Route.shared(SNAPSHOT, "/v1/fabric", query -> Body.json(FabricJson.of(query.snapshot())))
            .withAllReadings(),
        Route.shared(TOPOLOGY, "/v1/topology", TopologyRoutes::json, "visible"),
        Route.shared(TOPOLOGY, "/v1/topology.xml", TopologyRoutes::xml, "visible"),
        Route.of("/v1/rank", placement::rank)
            .alsoTaking(RankRequest.PARAMETERS)
            .alsoTaking(CallerEnvironment.PARAMETERS),
        Route.of(
            "/v1/placement",
            placement::placement,
            "ranks",
            "rank",
            "cpus",
            "per",
            "hierarchy",
            "format",
            "visible",
            "order",
            "mask"));
  }

  public List<Endpoint> endpoints() {
    return table().stream()
        .map(
            route ->
                new Endpoint(
                    route.path(),
                    route.takesBody(),
                    context -> orRefusal(() -> answerOnceCurrent(route, context))))
        .toList();
  }

  private Answer answerOnceCurrent(Route route, Context context) {
    Snapshot newest = published.newest();
    Query query = new Query(context, newest, false);
    if (newest.probe().simulated()) {
      context.header("Zesd-Simulated", "true");
    }
    if (route.parameters() != null) {
      // Before the first discovery, an empty list would be a wrong answer.
      if (!newest.ready()) {
        throw new Refusal(503, "zesd is still looking for devices");
      }
      query.allowOnly(route.parameters());
    }
    if (route.need() == Need.NOTHING) {
      return answer(route, context);
    }
    boolean details = route.details().test(query);
    long asked = System.nanoTime();
    published.askForCurrent(route.need().awake, details);
    Predicate<Snapshot> isCurrent =
        snapshot -> route.need().isMetBy(snapshot, asked, presentation.interval(), details);
    return isCurrent.test(newest)
        ? answer(route, context)
        : waiters.when(isCurrent, snapshot -> orRefusal(() -> answer(route, context)));
  }

  private static Answer orRefusal(Supplier<Answer> answer) {
    try {
      return answer.get();
    } catch (Rejection rejection) {
      return Query.refusal(rejection);
    } catch (Refusal refusal) {
      return refusal;
    }
  }

  private Answer answer(Route route, Context context) {
    Current now = current();
    Query query = new Query(context, now.snapshot(), route.sharing() == Route.Sharing.NONE);
    if (route.sharing() == Route.Sharing.NONE) {
      return route.answer().apply(query);
    }
    String parameters =
        route.parameters() == null ? "" : Objects.toString(context.queryString(), "");
    return (route.sharing() == TOPOLOGY ? now.ofTopology() : now.ofSnapshot())
        .get(
            context.path() + "?" + parameters + " " + route.variant().apply(query),
            () -> (Body) route.answer().apply(query));
  }

  private synchronized Current current() {
    dropOldReplies();
    return current;
  }

  /** Also done at each tick, since replies that linger would need a full collection to be freed. */
  @SuppressWarnings("ReferenceEquality") // Each snapshot is made once.
  private synchronized void dropOldReplies() {
    Snapshot newest = published.newest();
    if (newest != current.snapshot()) {
      boolean sameTopology = newest.export() == current.snapshot().export();
      current =
          new Current(
              newest, new ReplyCache(), sameTopology ? current.ofTopology() : new ReplyCache());
    }
  }

  @Override
  public void accept(Snapshot snapshot) {
    dropOldReplies();
    waiters.answerThoseWaitingFor(snapshot);
    streams.publish();
  }

  private EventStreams.Event event() {
    published.askForCurrent(Need.WATCH.awake, true);
    Current now = current();
    Supplier<Body> render =
        () -> Body.text("data: " + new String(TelemetryJson.all(now.snapshot()), UTF_8) + "\n");
    return new EventStreams.Event(
        now.snapshot().nanos(), () -> now.ofSnapshot().get("event", render).bytes());
  }

  private Body admit(Query query) {
    if (callers == null) {
      throw new Refusal(404, "only a private daemon keeps a list of its callers");
    }
    callers.admit(new String(query.body(), UTF_8), query.snapshot());
    return OK;
  }

  private Answer trace(Query query) {
    TraceCsv rows = new TraceCsv(published, Selection.ofCaller(query));
    return streams.subscribe(
        TraceCsv.TYPE,
        () -> {
          published.askForCurrent(Need.WATCH.awake, false);
          return rows.newest();
        });
  }

  private static Body ready(Query query) {
    Optional<Problem> lost = query.snapshot().problem(ProblemCode.RUN_FOLDER_LOST);
    if (lost.isPresent()) {
      throw new Refusal(503, lost.get().detail());
    }
    return OK;
  }

  private Body metrics(Query query) {
    String accept = query.header("Accept");
    return new Body(Metrics.contentType(accept), metrics().render(query.snapshot(), accept));
  }

  /** Made at the first scrape, which on some nodes never comes. */
  private Metrics metrics() {
    synchronized (work) {
      if (metrics == null) {
        metrics =
            new Metrics(
                presentation.metrics(), presentation.jobOwnerLabels(), accounts::uses, work);
      }
      return metrics;
    }
  }

  private Body devices(Query query) {
    return Body.json(
        DevicesJson.all(query.visibleSnapshot(), presentation.showSerials() || query.isRoot()));
  }

  private Body device(Query query) {
    Target target = query.target();
    if (query.visible().filter(ids -> !ids.contains(target.device().id())).isPresent()) {
      throw new Refusal(404, target.id() + " is not among the visible devices");
    }
    return Body.json(
        DevicesJson.one(
            query.visibleSnapshot(), target, presentation.showSerials() || query.isRoot()));
  }
}
