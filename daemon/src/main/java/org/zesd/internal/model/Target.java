package org.zesd.internal.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;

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

  public Optional<EnergyTotal> tally() {
    return Optional.ofNullable(device.tallies().get(part.tile()));
  }

  public List<Target> tiles() {
    List<Target> tiles = new ArrayList<>();
    for (int tile = 0; !part.onTile() && tile < device.tileCount(); tile++) {
      tiles.add(new Target(device, Part.ofTile(tile)));
    }
    return tiles;
  }

  /** Every device, each followed by its tiles. */
  public static List<Target> all(List<DeviceSnapshot> devices) {
    List<Target> all = new ArrayList<>();
    for (DeviceSnapshot device : devices) {
      all.add(of(device));
      all.addAll(of(device).tiles());
    }
    return all;
  }
}
