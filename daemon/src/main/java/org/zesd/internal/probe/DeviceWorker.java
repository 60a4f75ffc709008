package org.zesd.internal.probe;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.zesd.internal.Threads;
import org.zesd.internal.readings.Domain;
import org.zesd.internal.readings.DomainSamples;
import org.zesd.internal.readings.Reason;
import org.zesd.internal.wire.Identity;
import org.zesd.internal.wire.Reply;
import org.zesd.l0.SysmanDevice;

/** The one thread that reads one device, so that a hung device holds up no other. */
final class DeviceWorker {
  private static final int FAST =
      Domain.ALL.stream().filter(domain -> domain.cadence() == 1).mapToInt(Domain::bit).sum();

  private final Identity identity;
  private final Sysfs sysfs;
  private final PrivateStream stream;
  private final Map<Domain, DomainReader> readers = new EnumMap<>(Domain.class);

  private final Map<Domain, Long> rounds = new EnumMap<>(Domain.class);

  /** The bits of the domains that are asked for. Requests merge, so none piles up. */
  private int wanted;

  private boolean slowIsNext;

  private DeviceWorker(Identity identity, Sysfs sysfs, PrivateStream stream) {
    this.identity = identity;
    this.sysfs = sysfs;
    this.stream = stream;
  }

  static DeviceWorker start(
      Identity identity, SysmanDevice device, Sysfs sysfs, PrivateStream stream) {
    DeviceWorker worker = new DeviceWorker(identity, sysfs, stream);
    Privileges privileges = Privileges.ofThisProcess();
    for (Domain domain : Domain.ALL) {
      worker.readers.put(domain, DomainReader.of(domain, device, identity, sysfs, privileges));
    }
    Threads.start("device-" + identity.position(), worker::run);
    return worker;
  }

  synchronized void request(int domains) {
    if (domains != 0) {
      wanted |= domains;
      notifyAll();
    }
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

  private List<DomainSamples> read(int domains) {
    // Nearly any driver call would wake a suspended card.
    boolean asleep = sysfs.isSuspended(identity.address());
    List<DomainSamples> results = new ArrayList<>();
    readers.forEach(
        (domain, reader) -> {
          if ((domains & domain.bit()) != 0) {
            results.add(
                Samples.collect(
                    domain,
                    rounds.merge(domain, 1L, Long::sum),
                    asleep ? samples -> samples.otherwise(Reason.ASLEEP) : reader));
          }
        });
    return results;
  }
}
