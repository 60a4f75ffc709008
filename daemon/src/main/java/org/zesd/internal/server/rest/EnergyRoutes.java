package org.zesd.internal.server.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.os.Machine;
import org.zesd.internal.os.Text;
import org.zesd.internal.report.Labels;
import org.zesd.internal.report.Mark;
import org.zesd.internal.report.Report;
import org.zesd.internal.report.ReportText;
import org.zesd.internal.server.energy.Marks;
import org.zesd.internal.server.energy.Phases;
import org.zesd.internal.server.energy.Reports;
import org.zesd.internal.server.energy.SampleWait;
import org.zesd.internal.server.http.Answer;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.Refusal;
import org.zesd.internal.server.sampler.Published;

/** Totals at a time, marks, and reports since a mark. The daemon keeps nothing for a client. */
final class EnergyRoutes {
  enum Form {
    JSON,
    TEXT
  }

  private final Published published;
  private final SampleWaiters waiters;

  EnergyRoutes(Published published, SampleWaiters waiters) {
    this.published = published;
    this.waiters = waiters;
  }

  Answer energy(Query query) {
    Selection selection = Selection.of(query, query.job());
    if (query.text("at").isEmpty()) {
      return totals(
          query.snapshot(), selection, OptionalLong.empty(), query.snapshot().sampledAt());
    }
    AskedTime time = AskedTime.of(query);
    return waiters.when(
        snapshot -> new SampleWait(snapshot, time.nanos()).isOverForEnergy(selection.in(snapshot)),
        snapshot -> totals(snapshot, selection, OptionalLong.of(time.nanos()), time.wall()));
  }

  private Answer totals(Snapshot snapshot, Selection selection, OptionalLong nanos, Instant time) {
    List<Target> selected = selection.in(snapshot);
    EnergyJson json = new EnergyJson(published.totals(), nanos);
    return json.isBeforeTheHistory(selected)
        ? AskedTime.tooOld(time)
        : Body.json(json.of(snapshot, selected, selection.uncounted(), time));
  }

  /** Only for callers on the socket, who could read the counter through hwmon too. */
  static void readNow(Query query, Published published, List<Target> targets, Duration more) {
    if (query.uid().isPresent()) {
      published.askForEnergy(targets, more);
    }
  }

  /** Takes a mark on the first line, and gives it back with the further lines added. */
  Answer phases(Query query) {
    List<String> lines = new String(query.body(), UTF_8).lines().toList();
    Mark start = parse(lines.stream().findFirst().orElse("").getBytes(UTF_8));
    PhaseLines edges = new PhaseLines(lines.subList(1, lines.size()));
    return waiters.when(
        snapshot ->
            new SampleWait(snapshot, edges.lastNanos())
                .isOverForEnergy(Target.all(snapshot.devices())),
        snapshot -> {
          Phases phases = new Phases(start, snapshot, published.totals());
          edges.addTo(phases, snapshot);
          return Body.json(phases.toMark().toJson());
        });
  }

  Answer mark(Query query) {
    Selection selection = Selection.ofCaller(query);
    readNow(query, published, selection.in(query.snapshot()), Duration.ZERO);
    AskedTime time = AskedTime.of(query);
    return waiters.when(
        snapshot -> knowsAll(snapshot, time, selection.distinctIn(snapshot)),
        snapshot ->
            Body.json(
                new Marks(snapshot, published.totals())
                    .at(
                        time.nanos(),
                        time.wall(),
                        selection.distinctIn(snapshot),
                        selection.uncounted())
                    .toJson()));
  }

  Answer report(Query query) {
    Mark start = parse(query.body());
    readNow(query, published, Reports.targets(start, query.snapshot()), Duration.ZERO);
    AskedTime end = AskedTime.of(query);
    Form form = query.variables().choice("format", Form.JSON);
    Labels labels =
        new Labels(
            query.text("job_id").orElse(null),
            query.variables().number("rank", 0, Integer.MAX_VALUE).orElse(null),
            query.text("user").orElse(null),
            query.text("account").orElse(null),
            query.text("partition").orElse(null),
            null,
            query.text("command").orElse(null),
            query.variables().number("exit_code", 0, 255).orElse(null),
            query.variables().number("ranks", 1, Integer.MAX_VALUE).orElse(null));
    return waiters.when(
        snapshot -> knowsAll(snapshot, end, Reports.targets(start, snapshot)),
        snapshot ->
            body(
                new Reports(snapshot, published.totals()).since(start, end.nanos(), labels), form));
  }

  static Body body(Report report, Form form) {
    return form == Form.JSON ? Body.json(report.toJson()) : Body.text(ReportText.of(report));
  }

  private boolean knowsAll(Snapshot snapshot, AskedTime time, List<Target> targets) {
    return new SampleWait(snapshot, time.nanos()).isOverForReport(targets, published::askForErrors);
  }

  private static Mark parse(byte[] body) {
    try {
      Mark mark = Mark.parse(body);
      if (!mark.bootId().equals(Machine.BOOT_ID) && !mark.node().equals(Machine.name())) {
        throw new IOException("it is from " + mark.node() + ", and this is " + Machine.name());
      }
      return mark;
    } catch (IOException e) {
      throw new Refusal(422, Text.cause(e));
    }
  }
}
