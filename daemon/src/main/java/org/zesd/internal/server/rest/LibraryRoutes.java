package org.zesd.internal.server.rest;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.JobView;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.model.totals.EnergyTotal;
import org.zesd.internal.model.totals.TotalPoint;
import org.zesd.internal.os.Text;
import org.zesd.internal.server.energy.Marks;
import org.zesd.internal.server.energy.SampleWait;
import org.zesd.internal.server.energy.TotalsHistory;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.Refusal;

/** What libzesd and the Python module ask: plain text, about one device. */
final class LibraryRoutes {
  private static final Duration CLOCK_SLACK = Duration.ofSeconds(10);
  private static final long SHORTEST_WAIT_MILLIS = 20;

  private LibraryRoutes() {}

  /** One line for each field. */
  static Body read(Query query) {
    Target target = target(query);
    StringBuilder lines = new StringBuilder();
    for (String field : query.text("field").orElse("").split(",", -1)) {
      Sample sample = ReadingRoutes.present(target, field, false);
      lines.append(
          sample.text() == null
              ? JsonWriter.number(sample.number())
              : Text.printable(sample.text()));
      lines.append('\n');
    }
    return Body.text(lines.toString());
  }

  /** It never waits, but says in its first line when it is worth asking again. */
  static Body samples(Query query, TotalsHistory history) {
    Target target = target(query);
    long now = System.nanoTime();
    if (query
        .variables()
        .nanos("now")
        .filter(own -> own > now || now - own > CLOCK_SLACK.toNanos())
        .isPresent()) {
      throw new Refusal(409, "this process has another monotonic clock than zesd");
    }
    EnergyTotal total =
        target
            .energy()
            .orElseThrow(
                () -> ReadingRoutes.unavailable(target, "energy_joules", Marks.absence(target)));
    long until = query.variables().nanos("until").orElse(0L);
    long due = total.newest().nanos() + target.device().period().toNanos();
    boolean isFinal = new SampleWait(query.snapshot(), until).isOverForEnergy(List.of(target));
    long wait = isFinal ? 0 : Math.max(0, (due - now) / 1_000_000) + SHORTEST_WAIT_MILLIS;
    StringBuilder lines = new StringBuilder().append(wait).append('\n');
    List<TotalPoint> points =
        history.energySince(target, query.variables().nanos("since").orElse(0L));
    for (int i = 0; i < points.size(); i++) {
      TotalPoint point = points.get(i);
      long stretch =
          ((long) total.epoch().hashCode() << 32) ^ Math.round(point.unmeasuredSeconds() * 1e6);
      // A counter that stands still is frozen, and catches up at once when it moves again.
      boolean isGap = i == 0 || point.afterGap() || stood(points, i) || stood(points, i - 1);
      lines.append(point.nanos()).append(' ').append(Math.round(point.amount() * 1e6)).append(' ');
      lines.append(stretch).append(isGap ? " 1\n" : " 0\n");
    }
    return Body.text(lines.toString());
  }

  private static boolean stood(List<TotalPoint> points, int index) {
    return index > 0
        && points.get(index).amount() == points.get(index - 1).amount()
        && points.get(index).unmeasuredSeconds() == points.get(index - 1).unmeasuredSeconds();
  }

  private static Target target(Query query) {
    Optional<String> named = query.text("device");
    if (named.isPresent()) {
      return query.target(named.get());
    }
    List<Target> own = Target.merged(withWholeCards(query.caller().job()));
    if (own.size() != 1) {
      throw new Refusal(
          409,
          "this process can use "
              + own.size()
              + " devices; name one, or start it through zesd-place");
    }
    return own.get(0);
  }

  private static List<Target> withWholeCards(JobView job) {
    return Stream.concat(job.usable(false).stream(), job.usable(true).stream())
        .collect(Collectors.toMap(Target::id, target -> target, (first, same) -> first))
        .values()
        .stream()
        .toList();
  }
}
