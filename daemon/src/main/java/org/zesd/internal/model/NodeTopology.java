package org.zesd.internal.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.zesd.topology.Device;
import org.zesd.topology.Host;
import org.zesd.topology.Link;
import org.zesd.topology.Locality;
import org.zesd.topology.Topology;

/** The devices in their host. One instance lasts until the topology changes. */
public final class NodeTopology {
  /** All that an export depends on, but for the host, which never changes once it is known. */
  public record Inputs(
      List<DeviceFacts> devices,
      Numbering numbering,
      List<Fabric.Connection> links,
      boolean simulated,
      boolean showSerials) {}

  private final Host host;
  private final Inputs inputs;
  private final Map<String, Locality> localities = new HashMap<>();
  private final List<Problem> problems = new ArrayList<>();
  private final byte[] xml;

  public NodeTopology(Host host, Inputs inputs) {
    this.host = host;
    this.inputs = inputs;
    for (DeviceFacts facts : inputs.devices()) {
      Device device = facts.toDevice(inputs.numbering(), inputs.showSerials());
      localities.put(device.id(), host.locality(device));
      host.conflict(device)
          .ifPresent(
              other ->
                  problems.add(
                      new Problem(
                          ProblemCode.ADDRESS_CONFLICT,
                          device.id(),
                          "the host topology has "
                              + other
                              + " at "
                              + device.address().orElseThrow()
                              + ", so the device is exported without a PCI parent")));
    }
    xml = topology().toXml();
  }

  public Host host() {
    return host;
  }

  public Inputs inputs() {
    return inputs;
  }

  public List<Problem> problems() {
    return Collections.unmodifiableList(problems);
  }

  public Locality locality(String id) {
    return requireNonNull(localities.get(id));
  }

  /** The XML of the whole node. Callers share the array. */
  public byte[] xml() {
    return xml;
  }

  public Topology topology() {
    return topology(id -> true, inputs.numbering());
  }

  /** As seen by a job whose cgroup holds only these devices. */
  public Topology topology(Set<String> visible) {
    return topology(visible::contains, inputs.numbering().only(visible));
  }

  private Topology topology(Predicate<String> visible, Numbering numbering) {
    List<Device> devices =
        inputs.devices().stream()
            .filter(device -> device.up() && visible.test(device.id()))
            .map(device -> device.toDevice(numbering, inputs.showSerials()))
            .toList();
    List<Link> links =
        inputs.links().stream()
            .map(link -> Link.between(link.a(), link.b(), link.bandwidth().orElseThrow()))
            .toList();
    Topology topology =
        Topology.of(host, devices, links)
            .withNote("Hierarchy", Hierarchy.COMPOSITE.name())
            .withNote("Ordinals", numbering.source());
    return inputs.simulated() ? topology.withNote("Simulated", "1") : topology;
  }
}
