package org.zesd.internal.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.model.totals.EnergyTotal;
import org.zesd.internal.model.totals.PartTotals;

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

  public Optional<PartTotals> totals() {
    return Optional.ofNullable(device.totals().get(part.tile()));
  }

  public Optional<EnergyTotal> energy() {
    return totals().map(PartTotals::energy);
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

  /** Without the tiles whose card is among them. */
  public static List<Target> merged(List<Target> targets) {
    Set<String> ids = targets.stream().map(Target::id).collect(Collectors.toSet());
    return targets.stream()
        .filter(target -> !target.part.onTile() || !ids.contains(target.device.id()))
        .toList();
  }
}
