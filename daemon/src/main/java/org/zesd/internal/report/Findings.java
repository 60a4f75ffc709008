package org.zesd.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.zesd.internal.os.Text;
import org.zesd.internal.text.Units;

/** Plain lines on what made a run slow or doubtful. There are none if all was well. */
public final class Findings {
  /** Less throttling than this slows nothing that anybody would notice. */
  private static final double LEAST_THROTTLED = 0.05;

  private static final double UNUSED_RATIO = 0.0005;
  private static final int MOST_LINES = 12;

  private final List<String> lines = new ArrayList<>();
  private long leftOut;
  private long gpus;
  private long idleGpus;
  private boolean wereIdleOnesUsed;

  /** {@code prefix} goes before each line that is about this report alone. */
  public void add(String prefix, Report report) {
    Labels labels = report.labels();
    if (labels.exitCode() != null && labels.exitCode() != 0) {
      note(
          prefix
              + Objects.requireNonNullElse(labels.command(), "the command")
              + " failed, with exit code "
              + labels.exitCode());
    }
    for (DeviceReport part : report.devices()) {
      Activity activity = part.activity();
      String name = prefix + part.source().id();
      gpus += part.gpus() > 0 ? 1 : 0;
      if (report.isIdle(part)) {
        idleGpus++;
        wereIdleOnesUsed |= activity.meanUtilization().orElse(0) > UNUSED_RATIO;
      } else if (activity.isAtWork()) {
        throttled(name + " was", activity.throttling(), report.seconds().orElse(0))
            .ifPresent(this::note);
      }
      uncorrectable(name, activity.errors("uncorrectable")).ifPresent(this::note);
      double resets = activity.errors("engine_resets");
      if (resets > 0) {
        note(name + " had " + Units.count(resets, "engine reset") + ", so work may have been lost");
      }
    }
  }

  private void note(String line) {
    if (lines.size() < MOST_LINES) {
      lines.add(Text.printable(line));
    } else {
      leftOut++;
    }
  }

  public static Optional<String> throttled(
      String subject, Throttling throttling, double ofSeconds) {
    double seconds = throttling.seconds().orElse(0);
    if (ofSeconds <= 0 || seconds < LEAST_THROTTLED * ofSeconds) {
      return Optional.empty();
    }
    StringBuilder line = new StringBuilder(subject + " throttled");
    throttling
        .byHeatSeconds()
        .ifPresent(
            hot ->
                line.append(
                    hot < 0.1 * seconds
                        ? " by power"
                        : hot > 0.9 * seconds ? " by heat" : " by power and heat"));
    line.append(" for " + Math.round(100 * Math.min(1, seconds / ofSeconds)) + "% of the time");
    if (throttling.meanHertz().isPresent()) {
      line.append(", at a mean of " + Math.round(throttling.meanHertz().getAsDouble() / 1e6));
      throttling.maxHertz().ifPresent(max -> line.append(" of " + Math.round(max / 1e6)));
      line.append(" MHz");
    }
    return Optional.of(line.toString());
  }

  public static Optional<String> uncorrectable(String subject, double errors) {
    return Optional.of(
            subject
                + " had "
                + Units.count(errors, "uncorrectable error")
                + ", so results may be wrong")
        .filter(any -> errors > 0);
  }

  public static Optional<String> idle(long idle, long of, boolean wereUsed) {
    return Optional.of(
            (of == 1 ? "The GPU" : idle + " of " + of + " GPUs")
                + (idle == 1 ? " was " : " were ")
                + (wereUsed ? "under 1% busy" : "never used"))
        .filter(any -> idle > 0);
  }

  public Stream<String> lines() {
    return Stream.of(
            lines.stream(),
            Stream.of("and " + leftOut + " more of the kind").filter(any -> leftOut > 0),
            idle(idleGpus, gpus, wereIdleOnesUsed).stream())
        .flatMap(part -> part);
  }
}
