package org.zesd.internal.server.rest;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.os.Text;
import org.zesd.internal.server.energy.Marks;
import org.zesd.internal.server.energy.SampleWait;
import org.zesd.internal.server.energy.Term;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.Refusal;
import org.zesd.internal.server.sampler.Published;

/** What libzesd and the Python module ask: plain text, about their own devices. */
final class LibraryRoutes {
  private static final Duration CLOCK_SLACK = Duration.ofSeconds(10);
  private static final long SHORTEST_WAIT_MILLIS = 20;
  private static final int LONGEST_READ_MILLIS = 2000;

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

  static boolean readsDetails(Query query) {
    return Stream.of(query.text("field").orElse("").split(",", -1)).anyMatch(Reading::isDetail);
  }

  /** It never waits, but says in its first line when it is worth asking again. */
  static Body samples(Query query, Published published) {
    List<Term> terms = termsOf(query);
    List<Target> targets = terms.stream().map(Term::target).toList();
    Optional<Integer> readMillis = query.variables().number("read_ms", 0, LONGEST_READ_MILLIS);
    readMillis
        .filter(millis -> millis > 0)
        .ifPresent(
            millis -> EnergyRoutes.readNow(query, published, targets, Duration.ofMillis(millis)));

    long now = System.nanoTime();
    if (query
        .variables()
        .nanos("now")
        .filter(own -> own > now || now - own > CLOCK_SLACK.toNanos())
        .isPresent()) {
      throw new Refusal(409, "this process has another monotonic clock than zesd");
    }
    long until = query.variables().nanos("until").orElse(0L);

    long due =
        targets.stream()
            .mapToLong(
                target ->
                    target.device().rest().dozes()
                        ? now
                        : target.energy().orElseThrow().newest().nanos()
                            + target.device().period().toNanos())
            .max()
            .orElseThrow();
    SampleLines samples =
        new SampleLines(terms, published.totals(), query.variables().nanos("since").orElse(0L));
    boolean isFinal = new SampleWait(query.snapshot(), until).isOverForEnergy(targets);
    long wait =
        samples.isCutShort()
            ? 1
            : isFinal ? 0 : Math.max(0, (due - now) / 1_000_000) + SHORTEST_WAIT_MILLIS;
    StringBuilder lines = new StringBuilder().append(wait).append('\n');
    samples.appendTo(lines, readMillis.isPresent());
    return Body.text(lines.toString());
  }

  private static List<Term> termsOf(Query query) {
    List<Term> terms =
        OwnDevices.of(query.caller()).stream()
            .flatMap(target -> Term.own(target).stream())
            .toList();
    if (terms.isEmpty()) {
      throw new Refusal(409, "this process can use no GPU");
    }
    for (Term term : terms) {
      if (term.target().energy().isEmpty()) {
        throw ReadingRoutes.unavailable(
            term.target(), "energy_joules", Marks.absence(term.target()));
      }
    }
    return terms;
  }

  private static Target target(Query query) {
    List<Target> own = OwnDevices.of(query.caller());
    if (own.size() != 1) {
      throw new Refusal(
          409,
          "this process can use "
              + own.size()
              + " devices; name one, or start it through zesd-place");
    }
    return own.get(0);
  }
}
