package org.zesd.internal.server.energy;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.zesd.internal.model.DeviceFacts;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Identity;
import org.zesd.internal.model.KernelFacts;
import org.zesd.internal.model.Numbering;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.DeviceReadings;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.model.totals.Grain;
import org.zesd.topology.PciAddress;

/**
 * One Arc B card whose true energy is known, and a daemon's accounts of it, on a clock of its own.
 */
final class FaultyNode {
  static final double FULL_WATTS = 200;
  private static final Part DOMAIN = new Part(Part.NO_TILE, List.of("card"));
  private static final DeviceFacts FACTS =
      new DeviceFacts(
          "ze0",
          Identity.unidentified(0, PciAddress.of(0, 8, 0, 0), KernelFacts.NONE),
          true,
          Map.of());

  double now = 1000;
  double truth;
  double watts = FULL_WATTS;
  double lagJoules;
  double stepSeconds = Grain.SMOOTH_SECONDS;
  boolean isAsleep;
  boolean halted;
  boolean onHwmon;
  Snapshot snapshot;
  TotalsHistory history = new TotalsHistory(Duration.ofSeconds(1));

  /** The counter that wraps, with its own clock, and hwmon's wide one, on the host's clock. */
  double narrow;

  double clock = 50;
  double wide = 22_543_283;
  private Ledger ledger = new Ledger("boot");

  void run(double seconds) {
    now += seconds;
    clock += seconds;
    truth += seconds * watts;
    count(halted ? 0 : seconds * watts);
  }

  void count(double joules) {
    wide += joules;
    narrow = (narrow + joules) % CounterMeter.WRAP_JOULES;
  }

  long nanos() {
    return (long) (now * 1e9);
  }

  void restartDaemon() throws IOException {
    ledger = Ledger.parse(ledger.toBytes(), "boot");
    history = new TotalsHistory(Duration.ofSeconds(1));
  }

  /** What the counter shows: the truth, as it was at its last step. */
  private double shown() {
    return (onHwmon ? wide : narrow) - lagJoules;
  }

  /** As when a region begins or ends. */
  void readBetween() {
    ledger
        .account("slot", "card")
        .noteBetween(
            new DomainSamples(
                Domain.REGIONS,
                nanos(),
                List.of(Sample.of(Reading.RAW_ENERGY, DOMAIN, shown())),
                Reason.UNSUPPORTED));
  }

  /** As when a look at a dozing card finds no load. */
  void noteIdle() {
    ledger.account("slot", "card").noteIdleUntil(nanos());
  }

  void sample(boolean fails) {
    sample(fails, 3);
  }

  void sample(boolean fails, double freshSeconds) {
    EnergyAccount account = ledger.account("slot", "card");
    account.noteLimit(FULL_WATTS);
    List<Sample> raw =
        List.of(
            fails
                ? Sample.absent(Reading.RAW_ENERGY, DOMAIN, Reason.FAILED)
                : Sample.of(Reading.RAW_ENERGY, DOMAIN, shown()),
            Sample.of(Reading.ENERGY_STEP, Part.CARD, stepSeconds),
            Sample.of(Reading.RAW_ENERGY_TIME, DOMAIN, onHwmon ? now : clock));
    DomainSamples power =
        account.account(
            new DomainSamples(
                Domain.POWER,
                nanos(),
                isAsleep ? List.of() : raw,
                isAsleep ? Reason.ASLEEP : Reason.UNSUPPORTED),
            0,
            300,
            freshSeconds);
    if (isAsleep) {
      account.totals().sleep(nanos(), true, 3);
    }
    account.totals().learn(power, 0, 3);
    DeviceSnapshot device =
        new DeviceSnapshot(
            FACTS,
            Instant.EPOCH,
            Duration.ofSeconds(1),
            DeviceSnapshot.Rest.NONE,
            new DeviceReadings(List.of(power)),
            -1,
            account.totals().byTile());
    snapshot =
        new Snapshot(
            Instant.EPOCH,
            nanos(),
            true,
            List.of(device),
            Numbering.derived(List.of()),
            null,
            List.of(),
            Map.of(),
            Snapshot.starting().probe(),
            List.of());
    history.add(snapshot);
  }

  List<Target> targets() {
    return Target.all(snapshot.devices());
  }
}
