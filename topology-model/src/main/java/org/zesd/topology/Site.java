package org.zesd.topology;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a device goes in its host.
 *
 * @param parent the host's PCI device for it; failing that, the object whose CPUs are nearest
 * @param needsPciDevice whether a bridge and a PCI device have to be made up below the parent
 * @param conflict what the host has at the device's address, if that is something else
 */
record Site(Element parent, boolean needsPciDevice, @Nullable String conflict) {
  /** Class, then vendor and device, as in {@code 0380 [8086:0bd6] [8086:0000] 2f}. */
  private static final Pattern PCI_TYPE =
      Pattern.compile(
          "(?:03\\p{XDigit}{2}|0b40|12\\p{XDigit}{2}) \\[(\\p{XDigit}{4}):(\\p{XDigit}{4})].*");

  private static final int INTEL = 0x8086;

  static Site of(Device device, Host host) {
    Optional<Element> occupant = device.address().flatMap(host::pciObject);
    if (occupant.isEmpty()) {
      return new Site(nearest(device, host), device.address().isPresent(), null);
    }
    Element found = occupant.get();
    return isSame(device, found)
        ? new Site(found, false, null)
        : new Site(nearest(device, host), false, found.get("type") + " " + found.get("pci_type"));
  }

  static int vendorOf(Device device) {
    return device.vendorId() == 0 ? INTEL : device.vendorId();
  }

  private static boolean isSame(Device device, Element object) {
    Matcher type = PCI_TYPE.matcher(object.get("pci_type"));
    return object.is("PCIDev")
        && type.matches()
        && Integer.parseInt(type.group(1), 16) == vendorOf(device)
        && (device.deviceId() == 0 || Integer.parseInt(type.group(2), 16) == device.deviceId());
  }

  private static Element nearest(Device device, Host host) {
    String node = Integer.toString(device.numaNode().orElse(-1));
    return host.objects("NUMANode").stream()
        .filter(object -> object.get("os_index").equals(node))
        .findFirst()
        .map(host::cpuAncestor)
        .orElse(host.machine());
  }
}
