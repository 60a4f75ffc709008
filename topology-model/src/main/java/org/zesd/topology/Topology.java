package org.zesd.topology;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A host with its Level Zero devices. */
public final class Topology {
  private final Host host;
  private final List<Device> devices;

  private final List<Element> notes;

  private Topology(Host host, List<Device> devices, List<Element> notes) {
    this.host = host;
    this.devices = devices;
    this.notes = notes;
  }

  public static Topology of(Host host, List<Device> devices) {
    return new Topology(host, List.copyOf(devices), List.of());
  }

  /** Adds an info key to the root object, named {@code Zesd} and then {@code name}. */
  public Topology withNote(String name, String value) {
    return new Topology(
        host,
        devices,
        Stream.concat(notes.stream(), Stream.of(Element.info("Zesd" + name, value))).toList());
  }

  /** hwloc XML of version 2, which {@code HWLOC_XMLFILE} can name. */
  public byte[] toXml() {
    return XmlWriter.write(Graft.apply(host, devices, notes));
  }

  /** What the host has at the device's address, if that is not the device. */
  public Optional<String> conflict(Device device) {
    return Optional.ofNullable(Site.of(device, host).conflict());
  }
}
