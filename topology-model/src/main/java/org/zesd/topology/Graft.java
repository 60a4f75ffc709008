package org.zesd.topology;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Adds devices and tiles to a host's document, as hwloc's Level Zero backend would. */
final class Graft {
  private static final String COPROCESSOR = "5";

  /** No speed, or the 0.25 GB/s of the link inside the card. */
  private static final Pattern UNTRUE_SPEED = Pattern.compile("|0(\\.(0*|250*))?");

  /** A bus that the host lacks, and the object that it hangs from. */
  private record NewBus(Element parent, int domain, int number) {}

  private final IdentityHashMap<Element, List<Element>> additions = new IdentityHashMap<>();
  private final Map<NewBus, List<Element>> newBuses = new LinkedHashMap<>();
  private final IdentityHashMap<Element, String> linkSpeeds = new IdentityHashMap<>();
  private final LinkMatrix matrix = new LinkMatrix();
  private long lastIndex;

  private Graft(long lastIndex) {
    this.lastIndex = lastIndex;
  }

  static Element apply(Host host, List<Device> devices, List<Link> links, List<Element> notes) {
    Graft graft = new Graft(host.highestIndex());
    notes.forEach(note -> graft.add(host.machine(), note));
    for (Device device : devices) {
      graft.place(device, Site.of(device, host));
    }
    graft.newBuses.forEach(graft::addBridge);
    graft.matrix.toElement(links).ifPresent(matrix -> graft.add(host.document(), matrix));
    return graft.rebuild(host.document());
  }

  private void place(Device device, Site site) {
    List<Element> children = new ArrayList<>(DeviceInfos.ofDevice(device));
    Element card = osDevice(device.id(), device);
    for (Tile tile : device.tiles()) {
      children.add(osDevice(tile.id(), device).withChildren(DeviceInfos.ofTile(device, tile)));
    }
    card = card.withChildren(children);
    if (site.needsPciDevice()) {
      PciAddress address = device.address().orElseThrow();
      newBuses
          .computeIfAbsent(
              new NewBus(site.parent(), address.domain(), address.bus()), bus -> new ArrayList<>())
          .add(pciDevice(device, address).withChildren(List.of(card)));
    } else {
      add(site.parent(), card);
      if (site.parent().is("PCIDev")
          && device.pcieBandwidth().isPresent()
          && UNTRUE_SPEED.matcher(site.parent().get("pci_link_speed")).matches()) {
        linkSpeeds.put(site.parent(), linkSpeed(device));
      }
    }
  }

  private static String linkSpeed(Device device) {
    return String.format(Locale.ROOT, "%f", (double) device.pcieBandwidth().orElse(0) / 1e9);
  }

  private Element osDevice(String name, Device card) {
    String index = nextIndex();
    matrix.add(name, card.id(), index);
    return Element.of(
        "object",
        "type",
        "OSDev",
        "gp_index",
        index,
        "name",
        name,
        "subtype",
        "LevelZero",
        "osdev_type",
        COPROCESSOR);
  }

  /** Class 0380, "other display controller", is one that hwloc's default filter keeps. */
  private Element pciDevice(Device device, PciAddress address) {
    String type =
        "0380 [%04x:%04x] [0000:0000] 00"
            .formatted(Site.vendorOf(device) & 0xffff, device.deviceId() & 0xffff);
    return Element.of(
        "object",
        "type",
        "PCIDev",
        "gp_index",
        nextIndex(),
        "pci_busid",
        address.toString(),
        "pci_type",
        type,
        "pci_link_speed",
        linkSpeed(device));
  }

  private void addBridge(NewBus bus, List<Element> functions) {
    String range = "%04x:[%02x-%02x]".formatted(bus.domain(), bus.number(), bus.number());
    Element bridge =
        Element.of(
            "object",
            "type",
            "Bridge",
            "gp_index",
            nextIndex(),
            "bridge_type",
            "0-1",
            "depth",
            "0",
            "bridge_pci",
            range);
    add(bus.parent(), bridge.withChildren(functions));
  }

  private void add(Element parent, Element child) {
    additions.computeIfAbsent(parent, key -> new ArrayList<>()).add(child);
  }

  private String nextIndex() {
    return Long.toString(++lastIndex);
  }

  private Element rebuild(Element element) {
    List<Element> children = new ArrayList<>();
    for (Element child : element.children()) {
      children.add(rebuild(child));
    }
    children.addAll(additions.getOrDefault(element, List.of()));
    Element rebuilt =
        children.equals(element.children()) ? element : element.withChildren(children);
    String speed = linkSpeeds.get(element);
    return speed == null ? rebuilt : rebuilt.with("pci_link_speed", speed);
  }
}
