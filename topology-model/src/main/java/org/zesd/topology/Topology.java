package org.zesd.topology;

import java.util.List;
import java.util.stream.Stream;

/** A host with its Level Zero devices and their links. */
public final class Topology {
  private final Host host;
  private final List<Device> devices;
  private final List<Link> links;
  private final List<Element> notes;

  private Topology(Host host, List<Device> devices, List<Link> links, List<Element> notes) {
    this.host = host;
    this.devices = devices;
    this.links = links;
    this.notes = notes;
  }

  /** Links to devices that are not among these are left out. */
  public static Topology of(Host host, List<Device> devices, List<Link> links) {
    return new Topology(host, List.copyOf(devices), List.copyOf(links), List.of());
  }

  /** Adds an info key to the root object, named {@code Zesd} and then {@code name}. */
  public Topology withNote(String name, String value) {
    return new Topology(
        host,
        devices,
        links,
        Stream.concat(notes.stream(), Stream.of(Element.info("Zesd" + name, value))).toList());
  }

  /** hwloc XML of version 2, which {@code HWLOC_XMLFILE} can name. */
  public byte[] toXml() {
    return XmlWriter.write(document());
  }

  public TreeObject root() {
    return new TreeObject(document().objects().get(0));
  }

  public List<Matrix> matrices() {
    return document().children().stream()
        .filter(child -> child.name().startsWith("distances2"))
        .map(Matrix::new)
        .toList();
  }

  private Element document() {
    return Graft.apply(host, devices, links, notes);
  }
}
