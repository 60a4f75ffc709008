package org.zesd.internal.probe;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.probe.readers.Card;
import org.zesd.internal.probe.readers.DomainReader;
import org.zesd.internal.probe.readers.SampleCollector;
import org.zesd.internal.wire.Request;

/** The readers of one device, which its lanes share. */
final class DeviceReaders {
  private static final DomainReader ASLEEP = samples -> samples.otherwise(Reason.ASLEEP);
  private static final long FIRST_READ_SECONDS = 2;

  private final Card card;
  private final BooleanSupplier suspended;
  private final Map<Domain, DomainReader> readers;
  private final Map<Domain, Long> rounds = new ConcurrentHashMap<>();
  private final CountDownLatch firstRead = new CountDownLatch(1);

  DeviceReaders(Card card) {
    this.card = card;
    this.suspended = card.sysfs().suspension(card.identity().address());
    this.readers = DomainReader.allOf(card);
  }

  int position() {
    return card.identity().position();
  }

  void follow(Request.Read request) {
    card.enginesClosed().set(request.closed().contains(position()));
    card.wantsDetails().set(request.details());
  }

  synchronized boolean isSuspended() {
    return suspended.getAsBoolean();
  }

  /**
   * The driver replaces a device's system information, without a lock, when it lists memory and
   * when it lists RAS sets. So the firmware's lane lets the device's own list its handles first.
   */
  void awaitItsTurn(Domain.Lane lane) throws InterruptedException {
    if ((lane == Domain.Lane.FIRMWARE || lane == Domain.Lane.PROCESSES)
        && !firstRead.await(FIRST_READ_SECONDS, TimeUnit.SECONDS)) {
      firstRead.countDown();
    }
  }

  void hasRead(Domain.Lane lane) {
    if (lane == Domain.Lane.DEVICE) {
      firstRead.countDown();
    }
  }

  DomainSamples read(Domain domain, boolean asleep) {
    return SampleCollector.collect(
        domain,
        rounds.merge(domain, 1L, Long::sum),
        card.identity().tiles().size(),
        asleep ? ASLEEP : requireNonNull(readers.get(domain)));
  }
}
