package org.zesd.internal.server.rest;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import org.zesd.internal.os.ClockPair;
import org.zesd.internal.os.Durations;
import org.zesd.internal.os.Machine;
import org.zesd.internal.server.http.Refusal;

/** The time that a request asks about. Only the monotonic one counts, so a step changes nothing. */
record AskedTime(long nanos, Instant wall) {
  static final List<String> PARAMETERS =
      List.of("at", "seconds_ago", "boot_id", "monotonic_seconds");

  /** A time from another machine's clock may be a little ahead of ours. */
  private static final Duration CLOCK_SKEW = Duration.ofMillis(250);

  /** A client's monotonic clock is exact, but is ours only if it comes with our boot id. */
  static AskedTime of(Query query) {
    ClockPair now = ClockPair.now();
    Optional<Long> monotonic =
        query
            .variables()
            .nanos("monotonic_seconds")
            .filter(nanos -> query.text("boot_id").equals(Optional.of(Machine.BOOT_ID)))
            .or(() -> query.variables().nanos("seconds_ago").map(ago -> now.nanos() - ago));
    String at = query.text("at").orElse("now");
    Instant wall =
        monotonic
            .map(now::wallAt)
            .orElseGet(
                () -> at.equals("now") ? now.wall() : parse(at).orElseThrow(() -> noTime(at)));
    if (wall.isAfter(now.wall().plus(CLOCK_SKEW))) {
      throw new Refusal(400, wall + " is in the future");
    } else if (monotonic.isEmpty() && wall.isBefore(now.wall().minus(Duration.ofDays(1)))) {
      throw tooOld(wall);
    }
    return new AskedTime(now.nanosAt(wall), wall);
  }

  /** A parameter that is a time, or how long ago. */
  static Optional<Instant> past(Query query, String name) {
    return query
        .text(name)
        .map(
            text ->
                Durations.parse(text.equals("now") ? "0s" : text)
                    .map(ago -> Instant.now().minus(ago))
                    .or(() -> parse(text))
                    .orElseThrow(
                        () ->
                            new Refusal(
                                400,
                                name
                                    + " is '"
                                    + text
                                    + "', and must be like 24h or 2026-12-25T10:00:00Z")));
  }

  static Optional<Instant> parse(String text) {
    try {
      // An unescaped + in a query arrives as a space.
      return Optional.of(OffsetDateTime.parse(text.replace(' ', '+')).toInstant());
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  private static Refusal noTime(String text) {
    return new Refusal(
        400, "at is '" + text + "', and must be now or a time such as 2026-12-25T10:00:00.000Z");
  }

  static Refusal tooOld(Instant time) {
    return new Refusal(410, time + " is before the history, which holds about ten minutes");
  }
}
