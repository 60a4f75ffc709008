package org.zesd.internal.probe;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.Threads;
import org.zesd.internal.readings.Domain;
import org.zesd.internal.readings.DomainSamples;
import org.zesd.internal.readings.Reason;
import org.zesd.internal.wire.Call;
import org.zesd.internal.wire.Identity;
import org.zesd.internal.wire.Reply;
import org.zesd.l0.SysmanDevice;

/** The one thread that reads one device, so that a hung device holds up no other. */
final class DeviceWorker {
  private static final int FAST =
      Domain.ALL.stream().filter(domain -> domain.cadence() == 1).mapToInt(Domain::bit).sum();

  private static final int ALL = Domain.ALL.stream().mapToInt(Domain::bit).sum();
  private static final long STUCK_NANOS = Duration.ofSeconds(10).toNanos();
  private static final DomainReader ASLEEP = samples -> samples.otherwise(Reason.ASLEEP);

  private final Identity identity;
  private final BooleanSupplier suspended;
  private final PrivateStream stream;
  private final Turns turns;
  private final Map<Domain, DomainReader> readers = new EnumMap<>(Domain.class);

  private final Map<Domain, Long> rounds = new EnumMap<>(Domain.class);

  /** The bits of the domains that are asked for. Requests merge, so none piles up. */
  private int wanted;

  private boolean slowIsNext;

  private volatile @Nullable Call call;
  private volatile long callNanos;

  private DeviceWorker(Identity identity, Sysfs sysfs, PrivateStream stream, Turns turns) {
    this.turns = turns;
    this.identity = identity;
    this.suspended = sysfs.suspension(identity.address());
    this.stream = stream;
  }

  static DeviceWorker start(
      Identity identity, SysmanDevice device, Sysfs sysfs, PrivateStream stream, Turns turns) {
    DeviceWorker worker = new DeviceWorker(identity, sysfs, stream, turns);
    Privileges privileges = Privileges.ofThisProcess();
    for (Domain domain : Domain.ALL) {
      worker.readers.put(domain, DomainReader.of(domain, device, identity, sysfs, privileges));
    }
    Threads.start("device-" + identity.position(), worker::run);
    return worker;
  }

  synchronized void request(int domains) {
    if ((domains & ALL) != 0) {
      wanted |= domains & ALL;
      notifyAll();
    }
  }

  Optional<Call> stuckCall() {
    return Optional.ofNullable(call).filter(current -> System.nanoTime() - callNanos > STUCK_NANOS);
  }

  /** All the fast domains, or one slow one, in turn: neither kind can starve the other. */
  private synchronized int nextBatch() throws InterruptedException {
    while (wanted == 0) {
      slowIsNext = false;
      wait();
    }
    int slow = Integer.lowestOneBit(wanted & ~FAST);
    int batch = (wanted & FAST) == 0 || (slowIsNext && slow != 0) ? slow : wanted & FAST;
    slowIsNext = batch != slow;
    wanted &= ~batch;
    return batch;
  }

  private void run() {
    try {
      while (true) {
        stream.send(new Reply.Samples(identity.position(), read(nextBatch())));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private List<DomainSamples> read(int domains) throws InterruptedException {
    // Nearly any driver call would wake a suspended card.
    boolean asleep = suspended.getAsBoolean();
    List<DomainSamples> results = new ArrayList<>();
    for (Map.Entry<Domain, DomainReader> reader : readers.entrySet()) {
      Domain domain = reader.getKey();
      if ((domains & domain.bit()) != 0) {
        results.add(read(domain, asleep ? ASLEEP : reader.getValue()));
      }
    }
    return results;
  }

  private DomainSamples read(Domain domain, DomainReader reader) throws InterruptedException {
    Call next = new Call(identity.position(), domain);
    boolean inTurn = turns.begin(next);
    callNanos = System.nanoTime();
    call = next;
    DomainSamples read =
        Samples.collect(
            domain, rounds.merge(domain, 1L, Long::sum), identity.tiles().size(), reader);
    call = null;
    if (inTurn) {
      turns.end(next);
    }
    return read;
  }
}
