package org.zesd.topology;

import java.util.List;
import java.util.Optional;

/** A host with its Level Zero devices. */
public final class Topology {
  private final Host host;
  private final List<Device> devices;

  private Topology(Host host, List<Device> devices) {
    this.host = host;
    this.devices = devices;
  }

  public static Topology of(Host host, List<Device> devices) {
    return new Topology(host, List.copyOf(devices));
  }

  /** hwloc XML of version 2, which {@code HWLOC_XMLFILE} can name. */
  public byte[] toXml() {
    return XmlWriter.write(Graft.apply(host, devices));
  }

  /** What the host has at the device's address, if that is not the device. */
  public Optional<String> conflict(Device device) {
    return Optional.ofNullable(Site.of(device, host).conflict());
  }
}
