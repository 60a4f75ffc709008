package org.zesd.internal.model;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.zesd.internal.model.readings.DeviceReadings;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.topology.PciAddress;

/** Snapshots for tests of rules, which need no daemon. */
public final class TestNodes {
  private TestNodes() {}

  /** The card {@code zeN}, at bus N + 1 and {@code renderD(128 + N)}. */
  public static DeviceFacts card(int index, int tiles) {
    UUID uuid = new UUID(0xabcdef + index, 0);
    Identity identity =
        new Identity(
            index,
            PciAddress.of(0, index + 1, 0, 0),
            uuid,
            "gpu",
            0x8086,
            0x0bd6,
            false,
            IntStream.range(0, tiles).mapToObj(tile -> Uuids.ofTile(uuid, tile)).toList(),
            Map.of(),
            null,
            new KernelFacts(
                0,
                List.of("card" + index, "renderD" + (128 + index)),
                null,
                null,
                "i915",
                "",
                false));
    return new DeviceFacts("ze" + index, identity, true, Map.of());
  }

  /** Cards of two tiles, without readings. */
  public static Snapshot ofCards(int count) {
    return of(
        0,
        IntStream.range(0, count)
            .mapToObj(
                index ->
                    new DeviceSnapshot(
                        card(index, 2),
                        null,
                        Duration.ZERO,
                        DeviceSnapshot.Rest.NONE,
                        new DeviceReadings(List.of()),
                        0,
                        Map.of()))
            .toList());
  }

  /** One card of which only the energy is known, as it was read at a time. */
  public static Snapshot withEnergy(long nanos, boolean dozes, long readNanos, double joules) {
    List<Sample> total = List.of(Sample.of(Reading.ENERGY, Part.CARD, joules));
    return of(
        nanos,
        List.of(
            new DeviceSnapshot(
                card(0, 0),
                Instant.EPOCH,
                Duration.ofSeconds(1),
                new DeviceSnapshot.Rest(dozes, readNanos, false),
                new DeviceReadings(
                    List.of(new DomainSamples(Domain.POWER, readNanos, total, Reason.UNSUPPORTED))),
                -1,
                Map.of())));
  }

  public static Snapshot of(long nanos, List<DeviceSnapshot> devices) {
    return new Snapshot(
        Instant.EPOCH.plusNanos(nanos),
        nanos,
        true,
        devices,
        Numbering.derived(DeviceSnapshot.factsOf(devices)),
        null,
        List.of(),
        Map.of(),
        Snapshot.starting().probe(),
        List.of());
  }

  /** An SR-IOV function of that card, which has no counters. */
  public static DeviceSnapshot virtualFunction(int index, DeviceSnapshot card) {
    Identity identity =
        Identity.unidentified(
            index,
            PciAddress.of(0, 1, 0, index),
            new KernelFacts(0, List.of(), null, card.identity().address(), "xe", "", false));
    DomainSamples none = new DomainSamples(Domain.POWER, 0, List.of(), Reason.UNSUPPORTED);
    return new DeviceSnapshot(
        new DeviceFacts("ze" + index, identity, true, Map.of()),
        Instant.EPOCH,
        card.period(),
        DeviceSnapshot.Rest.NONE,
        new DeviceReadings(List.of(none)),
        -1,
        Map.of());
  }
}
