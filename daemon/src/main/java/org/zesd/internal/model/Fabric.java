package org.zesd.internal.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;

/** The ports of all devices, joined into links. */
public record Fabric(List<Port> ports, List<Connection> links) {
  private static final Comparator<End> BY_OWNER =
      Comparator.comparingInt(End::deviceOrder).thenComparingInt(end -> end.part().tile());

  /**
   * One port.
   *
   * @param peer the port at the other end, if it is on this node
   */
  public record Port(End end, @Nullable End peer) {}

  /** Where a port is. */
  public record End(int deviceOrder, DeviceSnapshot device, Part part) {
    public String ownerId() {
      return part.ownerId(device.id());
    }

    public int number() {
      return Integer.parseInt(part.labels().get(0));
    }

    Sample get(Reading reading) {
      return device.readings().get(reading, part);
    }

    /** Null if its state is unknown. */
    @Nullable String verdict() {
      Sample verdict = get(Reading.PORT_VERDICT);
      return (verdict.isPresent() ? verdict : get(Reading.PORT_STATUS)).text();
    }
  }

  /**
   * All the cables between two tiles, or two undivided devices.
   *
   * @param isInDoubt whether it is called healthy on the word of one end alone
   * @param bandwidth bytes a second in each direction, if it is known of every cable
   */
  public record Connection(
      String a,
      String b,
      String status,
      boolean isInDoubt,
      int ports,
      OptionalDouble bandwidth,
      boolean xeLink) {}

  /** Two ports that name each other, or of which one names the other. */
  private record Cable(End a, End b) {
    static final Comparator<Cable> BY_OWNERS =
        Comparator.comparing(Cable::a, BY_OWNER).thenComparing(Cable::b, BY_OWNER);

    Stream<Sample> present(Reading reading) {
      return Stream.of(a.get(reading), b.get(reading)).filter(Sample::isPresent);
    }

    /** A cable is as bad as its worse end. */
    String status() {
      List<String> ends = List.of(String.valueOf(a.verdict()), String.valueOf(b.verdict()));
      return ends.contains("failed") || ends.contains("disabled")
          ? "failed"
          : ends.contains("degraded") ? "degraded" : "healthy";
    }

    /** A cable carries what its slower end does. NaN if neither end says. */
    double bandwidth() {
      return present(Reading.PORT_BANDWIDTH).mapToDouble(Sample::number).min().orElse(Double.NaN);
    }
  }

  /** What each port of one device counts as, if that is known. */
  public static Map<Part, String> verdicts(List<Sample> samples) {
    Map<Part, String> verdicts = new LinkedHashMap<>();
    for (Sample sample : samples) {
      String text = sample.text();
      if (text != null && sample.reading() == Reading.PORT_VERDICT) {
        verdicts.put(sample.part(), text);
      } else if (text != null && sample.reading() == Reading.PORT_STATUS) {
        verdicts.putIfAbsent(sample.part(), text);
      }
    }
    return verdicts;
  }

  /** The samples that links are made from: while these stay the same, so do the links. */
  public static List<List<Sample>> wiring(List<DeviceSnapshot> devices) {
    List<List<Sample>> wiring = new ArrayList<>();
    for (DeviceSnapshot device : devices) {
      wiring.add(device.readings().of(Domain.FABRIC));
    }
    return wiring;
  }

  public static Fabric of(List<DeviceSnapshot> devices) {
    List<End> ends = new ArrayList<>();
    Map<String, End> byFabricId = new HashMap<>();
    for (int order = 0; order < devices.size(); order++) {
      for (Sample id : devices.get(order).readings().all(Reading.PORT_ID)) {
        End end = new End(order, devices.get(order), id.part());
        ends.add(end);
        if (id.text() != null) {
          byFabricId.put(id.text(), end);
        }
      }
    }
    List<Port> ports =
        ends.stream()
            .map(end -> new Port(end, byFabricId.get(end.get(Reading.PORT_PEER_ID).text())))
            .toList();
    return new Fabric(ports, connect(ports));
  }

  private static List<Connection> connect(List<Port> ports) {
    Map<Cable, Map<Integer, Cable>> parallel = new TreeMap<>(Cable.BY_OWNERS);
    for (Port port : ports) {
      End peer = port.peer();
      if (peer != null) {
        Cable cable =
            BY_OWNER.compare(port.end(), peer) <= 0
                ? new Cable(port.end(), peer)
                : new Cable(peer, port.end());
        parallel.computeIfAbsent(cable, first -> new HashMap<>()).put(cable.a().number(), cable);
      }
    }
    return parallel.entrySet().stream()
        .map(link -> combine(link.getKey(), link.getValue().values()))
        .toList();
  }

  private static Connection combine(Cable first, Collection<Cable> cables) {
    List<String> statuses = cables.stream().map(Cable::status).distinct().toList();
    double bandwidth = cables.stream().mapToDouble(Cable::bandwidth).sum();
    return new Connection(
        first.a().ownerId(),
        first.b().ownerId(),
        statuses.size() == 1 ? statuses.get(0) : "degraded",
        statuses.equals(List.of("healthy"))
            && cables.stream()
                .anyMatch(cable -> cable.a().verdict() == null || cable.b().verdict() == null),
        cables.size(),
        Double.isNaN(bandwidth) ? OptionalDouble.empty() : OptionalDouble.of(bandwidth),
        first.present(Reading.PORT_MODEL).anyMatch(model -> "XeLink".equals(model.text())));
  }
}
