package org.zesd.internal.probe.readers;

import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.l0.Traffic;

/** A pair of byte counters, and their rate by our own clock: the driver's units have varied. */
final class TrafficMeter {
  /**
   * Early Max cards add up four 32-bit counts of 32 bytes, each of which wraps within a second
   * under load. A counter that keeps falling from below their sum is such a one, and says nothing.
   */
  private static final double NARROW_BYTES = 4 * 0x1p32 * 32;

  private static final int FALLS_UNTIL_DISTRUSTED = 2;

  private final Reading in;
  private final Reading out;
  private final Reading rate;
  private @Nullable Traffic last;
  private long lastNanos;
  private long lastRound;
  private int narrowFalls;

  private final boolean mayBeNarrow;

  TrafficMeter(Reading in, Reading out, Reading rate, boolean mayBeNarrow) {
    this.mayBeNarrow = mayBeNarrow;
    this.in = in;
    this.out = out;
    this.rate = rate;
  }

  void add(SampleCollector samples, Part part, Traffic traffic) {
    long nanos = System.nanoTime();
    if (traffic.timestamp() == 0) {
      samples.absent(Reason.UNSUPPORTED, part, in, out, rate);
      return;
    }
    if (mayBeNarrow
        && last != null
        && (isNarrowFall(last.inBytes(), traffic.inBytes())
            || isNarrowFall(last.outBytes(), traffic.outBytes()))) {
      narrowFalls = Math.min(narrowFalls + 1, FALLS_UNTIL_DISTRUSTED);
    }
    if (narrowFalls == FALLS_UNTIL_DISTRUSTED) {
      samples.absent(Reason.IMPLAUSIBLE, part, in, out, rate);
      return;
    }
    samples.add(in, part, traffic.inBytes());
    samples.add(out, part, traffic.outBytes());
    if (last == null || lastRound != samples.round() - 1) {
      samples.absent(Reason.WARMING_UP, part, rate);
    } else if (traffic.inBytes() < last.inBytes()
        || traffic.outBytes() < last.outBytes()
        || traffic.timestamp() == last.timestamp()) {
      samples.absent(Reason.IMPLAUSIBLE, part, rate);
    } else {
      double bytes = traffic.inBytes() - last.inBytes() + traffic.outBytes() - last.outBytes();
      double perSecond = Math.rint(bytes * 1e9 / (double) (nanos - lastNanos));
      boolean possible =
          perSecond / 2 <= (double) traffic.maxBytesPerSecond().orElse(Long.MAX_VALUE);
      samples.add(
          possible
              ? Sample.of(rate, part, perSecond)
              : Sample.absent(rate, part, Reason.IMPLAUSIBLE));
    }
    last = traffic;
    lastNanos = nanos;
    lastRound = samples.round();
  }

  private static boolean isNarrowFall(double before, double now) {
    return now < before && before < NARROW_BYTES;
  }
}
