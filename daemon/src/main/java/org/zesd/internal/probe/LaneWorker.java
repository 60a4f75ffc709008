package org.zesd.internal.probe;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.os.Text;
import org.zesd.internal.os.Threads;
import org.zesd.internal.wire.Call;
import org.zesd.internal.wire.Reply;

/** Reads what is asked for on one lane. It has one thread, and more while calls are held up. */
final class LaneWorker {
  private static final int FAST = Domain.bits(Domain::isFrequent);
  private static final long STUCK_NANOS = Duration.ofSeconds(10).toNanos();

  /** What one device has been asked for on this lane. Requests merge, so none piles up. */
  private static final class Orders {
    final DeviceReaders device;
    int wanted;
    int underWay;
    boolean slowIsNext;

    Orders(DeviceReaders device) {
      this.device = device;
    }

    /** All the fast domains, or one slow one, in turn: neither kind can starve the other. */
    int takeBatch() {
      int open = wanted & ~underWay;
      int slow = Integer.lowestOneBit(open & ~FAST);
      int batch = (open & FAST) == 0 || (slowIsNext && slow != 0) ? slow : open & FAST;
      wanted &= ~batch;
      underWay |= batch;
      slowIsNext = batch != slow && wanted != 0;
      return batch;
    }
  }

  private record Batch(Orders orders, int domains) {}

  private record Begun(Call call, long nanos) {}

  private final Domain.Lane lane;
  private final int domainsOfLane;
  private final PrivateStream stream;
  private final SerialMode serialMode;
  private final Map<DeviceReaders, Orders> orders = new HashMap<>();
  private final Set<Orders> waiting = new LinkedHashSet<>();
  private final Map<Thread, Begun> calls = new ConcurrentHashMap<>();
  private int threads;
  private boolean hasIdleThread;

  LaneWorker(Domain.Lane lane, PrivateStream stream, SerialMode serialMode) {
    this.lane = lane;
    this.domainsOfLane = Domain.bits(domain -> domain.lane() == lane);
    this.stream = stream;
    this.serialMode = serialMode;
  }

  synchronized void request(DeviceReaders device, int domains) {
    if ((domains & domainsOfLane) != 0) {
      Orders ofDevice = orders.computeIfAbsent(device, Orders::new);
      ofDevice.wanted |= domains & domainsOfLane;
      waiting.add(ofDevice);
      notifyAll();
      if (threads == 0) {
        addThread();
      }
    }
  }

  /** A firmware call that is stuck is left to its thread, and another reads the other domains. */
  synchronized List<Call> stuckCalls() {
    long now = System.nanoTime();
    List<Call> stuck =
        calls.values().stream()
            .filter(begun -> now - begun.nanos() > STUCK_NANOS)
            .map(Begun::call)
            .toList();
    if (lane == Domain.Lane.FIRMWARE && !stuck.isEmpty() && stuck.size() == threads) {
      addThread();
    }
    return stuck;
  }

  /** Gives a thread of its own to each device that is still waiting behind another. */
  synchronized void overtake() {
    for (Orders ofDevice : waiting) {
      if (ofDevice.underWay == 0) {
        addThread();
      }
    }
  }

  private void addThread() {
    threads++;
    Threads.start(Text.lower(lane), this::run);
  }

  /** Returns null to a thread that is no longer needed. */
  private synchronized @Nullable Batch next(@Nullable Batch done) throws InterruptedException {
    if (done != null) {
      done.orders().underWay &= ~done.domains();
    }
    Batch batch = take();
    while (batch == null && !hasIdleThread) {
      hasIdleThread = true;
      wait();
      hasIdleThread = false;
      batch = take();
    }
    threads -= batch == null ? 1 : 0;
    return batch;
  }

  private @Nullable Batch take() {
    for (Iterator<Orders> queue = waiting.iterator(); queue.hasNext(); ) {
      Orders first = queue.next();
      // Only the firmware's readers share nothing, so that one can pass another.
      int domains = first.underWay == 0 || lane == Domain.Lane.FIRMWARE ? first.takeBatch() : 0;
      if (domains != 0) {
        queue.remove();
        if (first.wanted != 0) {
          waiting.add(first);
        }
        return new Batch(first, domains);
      }
    }
    return null;
  }

  private void run() {
    try {
      for (Batch batch = next(null); batch != null; batch = next(batch)) {
        DeviceReaders device = batch.orders().device;
        // Nearly any driver call would wake a suspended card.
        boolean asleep = device.isSuspended();
        if (!asleep) {
          device.awaitItsTurn(lane);
        }
        List<DomainSamples> results = new ArrayList<>();
        List<Long> tookNanos = new ArrayList<>();
        for (Domain domain : Domain.ALL) {
          if ((batch.domains() & domain.bit()) != 0) {
            results.add(read(device, domain, asleep, tookNanos));
          }
        }
        stream.send(new Reply.Samples(device.position(), results, tookNanos));
        if (!asleep) {
          device.hasRead(lane);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private DomainSamples read(
      DeviceReaders device, Domain domain, boolean asleep, List<Long> tookNanos)
      throws InterruptedException {
    Call call = new Call(device.position(), domain);
    boolean inTurn = serialMode.begin(call);
    long began = System.nanoTime();
    calls.put(Thread.currentThread(), new Begun(call, began));
    DomainSamples read = device.read(domain, asleep);
    tookNanos.add(read.nanos() - began);
    calls.remove(Thread.currentThread());
    if (inTurn) {
      serialMode.end(call);
    }
    return read;
  }
}
