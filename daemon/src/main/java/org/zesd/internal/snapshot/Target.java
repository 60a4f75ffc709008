package org.zesd.internal.snapshot;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.zesd.internal.energy.Tally;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Sample;

/** A device, or one of its tiles. */
public record Target(DeviceSnapshot device, Part part) {
  public static Target of(DeviceSnapshot device) {
    return new Target(device, Part.CARD);
  }

  public String id() {
    return part.ownerId(device.id());
  }

  public UUID uuid() {
    return part.onTile() ? device.identity().tiles().get(part.tile()) : device.identity().uuid();
  }

  public Sample get(Reading reading) {
    return device.readings().get(reading, part);
  }

  public Optional<Tally> tally() {
    return Optional.ofNullable(device.tallies().get(part.tile()));
  }

  public List<Target> tiles() {
    return IntStream.range(0, part.onTile() ? 0 : device.tileCount())
        .mapToObj(tile -> new Target(device, Part.ofTile(tile)))
        .toList();
  }

  /** Every device, each followed by its tiles. */
  public static List<Target> all(List<DeviceSnapshot> devices) {
    return devices.stream()
        .map(Target::of)
        .flatMap(card -> Stream.concat(Stream.of(card), card.tiles().stream()))
        .toList();
  }
}
