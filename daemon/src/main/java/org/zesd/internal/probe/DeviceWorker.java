package org.zesd.internal.probe;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.zesd.internal.Threads;
import org.zesd.internal.readings.Domain;
import org.zesd.internal.readings.DomainSamples;
import org.zesd.internal.wire.Identity;
import org.zesd.internal.wire.Reply;
import org.zesd.l0.SysmanDevice;

/** The one thread that reads one device, so that a hung device holds up no other. */
final class DeviceWorker {
  private final Identity identity;
  private final PrivateStream stream;
  private final Map<Domain, DomainReader> readers;

  /** The bits of the domains that are asked for. Requests merge, so none piles up. */
  private int wanted;

  private DeviceWorker(Identity identity, SysmanDevice device, PrivateStream stream) {
    this.identity = identity;
    this.stream = stream;
    this.readers = new EnumMap<>(Domain.class);
    for (Domain domain : Domain.values()) {
      readers.put(domain, DomainReader.of(domain, device));
    }
  }

  static DeviceWorker start(Identity identity, SysmanDevice device, PrivateStream stream) {
    DeviceWorker worker = new DeviceWorker(identity, device, stream);
    Threads.start("device-" + identity.position(), worker::run);
    return worker;
  }

  synchronized void request(int domains) {
    if (domains != 0) {
      wanted |= domains;
      notifyAll();
    }
  }

  private synchronized int nextRequest() throws InterruptedException {
    while (wanted == 0) {
      wait();
    }
    int domains = wanted;
    wanted = 0;
    return domains;
  }

  private void run() {
    try {
      while (true) {
        stream.send(new Reply.Samples(identity.position(), read(nextRequest())));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private List<DomainSamples> read(int domains) {
    List<DomainSamples> results = new ArrayList<>();
    readers.forEach(
        (domain, reader) -> {
          if ((domains & domain.bit()) != 0) {
            results.add(Samples.collect(domain, reader));
          }
        });
    return results;
  }
}
