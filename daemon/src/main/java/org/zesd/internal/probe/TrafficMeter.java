package org.zesd.internal.probe;

import org.jspecify.annotations.Nullable;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Reason;
import org.zesd.l0.Traffic;

/** A pair of byte counters, and their rate by our own clock: the driver's units have varied. */
final class TrafficMeter {
  private final Reading in;
  private final Reading out;
  private final Reading rate;
  private @Nullable Traffic last;
  private long lastNanos;

  TrafficMeter(Reading in, Reading out, Reading rate) {
    this.in = in;
    this.out = out;
    this.rate = rate;
  }

  void add(Samples samples, Part part, Traffic traffic) {
    long nanos = System.nanoTime();
    if (traffic.timestamp() == 0) {
      samples.absent(Reason.UNSUPPORTED, part, in, out, rate);
      return;
    }
    samples.add(in, part, traffic.inBytes());
    samples.add(out, part, traffic.outBytes());
    if (last == null) {
      samples.absent(Reason.WARMING_UP, part, rate);
    } else if (traffic.inBytes() < last.inBytes()
        || traffic.outBytes() < last.outBytes()
        || traffic.timestamp() == last.timestamp()) {
      samples.absent(Reason.IMPLAUSIBLE, part, rate);
    } else {
      double bytes = traffic.inBytes() - last.inBytes() + traffic.outBytes() - last.outBytes();
      samples.add(rate, part, Math.rint(bytes * 1e9 / (double) (nanos - lastNanos)));
    }
    last = traffic;
    lastNanos = nanos;
  }
}
