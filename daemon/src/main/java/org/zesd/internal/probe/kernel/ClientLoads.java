package org.zesd.internal.probe.kernel;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** Turns the counters of one card's clients into loads from 0 to 1, from one scan to the next. */
public final class ClientLoads {
  /** Before Xe2 a queue counts in 32 bits, and its wrap shows as a step back. */
  private static final long WRAP = 1L << 32;

  /** The median of this many outvotes a clock that stood still, or was read late. */
  private static final int RATES = 5;

  /** A new client that has counted more than this share of the time is an old one, found late. */
  private static final double MOST_WHEN_NEW = 1.1;

  /** One class of one client. */
  private static final class Meter {
    long highest;

    /** How long it has given nothing. Some kernels credit work only when it leaves the engine. */
    double silentSeconds;

    /** What it then gave that did not fit into one scan. */
    double owedSeconds;

    double load(double busySeconds, double seconds) {
      double all = owedSeconds + Math.min(busySeconds, seconds + silentSeconds);
      silentSeconds = busySeconds == 0 ? silentSeconds + seconds : 0;
      owedSeconds = Math.max(0, all - seconds);
      return Math.min(1, all / seconds);
    }

    long gain(long busy, boolean canWrap) {
      long gain = busy - highest;
      gain = canWrap && gain < -WRAP / 2 ? Math.floorMod(gain, WRAP) : gain;
      highest = gain >= 0 ? busy : highest;
      return Math.max(0, gain);
    }
  }

  private Map<String, Map<DrmClient.EngineClass, Meter>> meters = new HashMap<>();
  private long lastNanos;
  private long lastClock;
  private long lastClockNanos;
  private double ticksPerSecond;
  private final Deque<Double> rates = new ArrayDeque<>();

  /** The time since the last scan, or 0 before the first. */
  public double secondsUntil(long nanos) {
    return lastNanos == 0 ? 0 : (double) (nanos - lastNanos) / 1e9;
  }

  /** By client and class. A client whose load cannot be told yet is left out. */
  public Map<String, Map<DrmClient.EngineClass, Double>> after(
      Collection<DrmClient> clients, long nanos) {
    double seconds = secondsUntil(nanos);
    learnTheRate(clients.stream().mapToLong(DrmClient::clock).max().orElse(0), nanos);
    Map<String, Map<DrmClient.EngineClass, Meter>> next = new HashMap<>();
    Map<String, Map<DrmClient.EngineClass, Double>> loads = new HashMap<>();
    for (DrmClient client : clients) {
      Map<DrmClient.EngineClass, Meter> own = meters.get(client.id());
      boolean isNew = own == null;
      own = own == null ? new EnumMap<>(DrmClient.EngineClass.class) : own;
      next.put(client.id(), own);
      double rate = client.clock() == 0 ? 1e9 : ticksPerSecond;
      boolean isKnown = seconds > 0 && rate > 0;
      Map<DrmClient.EngineClass, Double> load = new EnumMap<>(DrmClient.EngineClass.class);
      for (Map.Entry<DrmClient.EngineClass, DrmClient.Count> engine : client.engines().entrySet()) {
        Meter meter = own.computeIfAbsent(engine.getKey(), any -> new Meter());
        double ticks =
            (double) meter.gain(engine.getValue().busy(), client.clock() != 0)
                / (double) engine.getValue().capacity();
        isKnown &= !isNew || ticks <= MOST_WHEN_NEW * seconds * rate;
        load.put(engine.getKey(), isKnown ? meter.load(ticks / rate, seconds) : 0);
      }
      if (isKnown) {
        loads.put(client.id(), load);
      }
    }
    meters = next;
    lastNanos = nanos;
    return loads;
  }

  private void learnTheRate(long clock, long nanos) {
    if (clock != 0) {
      double rate =
          lastClock == 0
              ? 0
              : (double) (clock - lastClock) * 1e9 / (double) (nanos - lastClockNanos);
      if (rate > 0) {
        rates.add(rate);
        if (rates.size() > RATES) {
          rates.remove();
        }
        ticksPerSecond = rates.stream().sorted().toList().get(rates.size() / 2);
      }
      lastClock = clock;
      lastClockNanos = nanos;
    }
  }
}
