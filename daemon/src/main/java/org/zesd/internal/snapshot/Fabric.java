package org.zesd.internal.snapshot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.readings.Group;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Sample;

/** The ports of all devices, joined into links. */
public record Fabric(List<Port> ports, List<Connection> links) {
  /**
   * One port.
   *
   * @param peer the port at the other end, if it is on this node
   */
  public record Port(End end, @Nullable End peer) {}

  /** Where a port is. */
  public record End(DeviceSnapshot device, Part part) {
    public String ownerId() {
      return part.ownerId(device.id());
    }

    public int number() {
      return Integer.parseInt(part.labels().get(0));
    }

    Sample get(Reading reading) {
      return device.readings().get(reading, part);
    }
  }

  /**
   * All the cables between two tiles, or two undivided devices.
   *
   * @param bandwidth bytes a second in each direction, if it is known of every cable
   */
  public record Connection(
      String a, String b, String status, int ports, OptionalDouble bandwidth) {}

  public static Fabric of(List<DeviceSnapshot> devices) {
    List<End> ends = new ArrayList<>();
    Map<String, End> byFabricId = new HashMap<>();
    for (DeviceSnapshot device : devices) {
      for (Part part : device.readings().parts(Group.FABRIC_PORTS)) {
        End end = new End(device, part);
        ends.add(end);
        String id = end.get(Reading.PORT_ID).text();
        if (id != null) {
          byFabricId.put(id, end);
        }
      }
    }
    List<Port> ports =
        ends.stream()
            .map(end -> new Port(end, byFabricId.get(end.get(Reading.PORT_PEER_ID).text())))
            .toList();
    return new Fabric(ports, connect(ports, devices));
  }

  private static List<Connection> connect(List<Port> ports, List<DeviceSnapshot> devices) {
    Comparator<End> order =
        Comparator.<End>comparingInt(end -> devices.indexOf(end.device()))
            .thenComparingInt(end -> end.part().tile());
    Map<List<End>, Set<List<End>>> cables =
        new TreeMap<>(
            Comparator.<List<End>, End>comparing(pair -> pair.get(0), order)
                .thenComparing(pair -> pair.get(1), order));
    for (Port port : ports) {
      if (port.peer() != null) {
        List<End> cable = Stream.of(port.end(), port.peer()).sorted(order).toList();
        cables.computeIfAbsent(cable, pair -> new HashSet<>()).add(cable);
      }
    }
    return cables.entrySet().stream().map(link -> combine(link.getKey(), link.getValue())).toList();
  }

  private static Connection combine(List<End> pair, Set<List<End>> cables) {
    Set<String> statuses = new HashSet<>();
    double bandwidth = 0;
    for (List<End> cable : cables) {
      statuses.add(status(cable));
      // A cable carries what its slower end does.
      bandwidth +=
          cable.stream()
              .map(end -> end.get(Reading.PORT_BANDWIDTH))
              .filter(Sample::isPresent)
              .mapToDouble(Sample::number)
              .min()
              .orElse(Double.NaN);
    }
    return new Connection(
        pair.get(0).ownerId(),
        pair.get(1).ownerId(),
        statuses.size() == 1 ? statuses.iterator().next() : "degraded",
        cables.size(),
        Double.isNaN(bandwidth) ? OptionalDouble.empty() : OptionalDouble.of(bandwidth));
  }

  /** A cable is as bad as its worse end. */
  private static String status(List<End> cable) {
    Set<@Nullable String> ends = new HashSet<>();
    cable.forEach(end -> ends.add(end.get(Reading.PORT_STATUS).text()));
    return ends.contains("failed") || ends.contains("disabled")
        ? "failed"
        : ends.contains("degraded") ? "degraded" : "healthy";
  }
}
