package org.zesd.internal.os;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as flags give them: a number and a unit. */
public final class Durations {
  private static final Pattern SYNTAX =
      Pattern.compile("([0-9]{1,6}(?:\\.[0-9]{1,6})?) ?(ms|s|m|h|d)");
  private static final Map<String, Long> MILLISECONDS =
      Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

  private Durations() {}

  public static Optional<Duration> parse(String text) {
    Matcher parts = SYNTAX.matcher(text.strip());
    if (!parts.matches()) {
      return Optional.empty();
    }
    long unit = requireNonNull(MILLISECONDS.get(parts.group(2)));
    return Optional.of(
        Duration.ofMillis(Math.round(Double.parseDouble(parts.group(1)) * (double) unit)));
  }
}
