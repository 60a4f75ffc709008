package org.zesd.topology;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The info keys of hwloc's Level Zero backend, in its order. */
final class DeviceInfos {
  private final List<Element> infos =
      new ArrayList<>(List.of(Element.info("Backend", "LevelZero")));

  private DeviceInfos() {}

  static List<Element> ofDevice(Device device) {
    DeviceInfos keys = new DeviceInfos();
    device.ordinals().ifPresent(at -> keys.add("DriverIndex", at.driver()));
    device.ordinals().ifPresent(at -> keys.add("DriverDeviceIndex", at.device()));
    keys.identity(device, device.resources());
    device.text(Device.Text.VENDOR).ifPresent(text -> keys.add("Vendor", text));
    device.text(Device.Text.MODEL).ifPresent(text -> keys.add("Model", text));
    device.text(Device.Text.BRAND).ifPresent(text -> keys.add("Brand", text));
    device.text(Device.Text.SERIAL_NUMBER).ifPresent(text -> keys.add("SerialNumber", text));
    device.text(Device.Text.BOARD_NUMBER).ifPresent(text -> keys.add("BoardNumber", text));
    keys.queues(device.resources());
    if (!device.tiles().isEmpty()) {
      keys.add("Subdevices", device.tiles().size());
    }
    keys.memory(device.resources());
    return keys.infos;
  }

  static List<Element> ofTile(Device device, Tile tile) {
    DeviceInfos keys = new DeviceInfos();
    keys.add("SubdeviceID", tile.index());
    keys.identity(device, tile.resources());
    keys.queues(tile.resources());
    keys.memory(tile.resources());
    return keys.infos;
  }

  private void identity(Device device, Resources resources) {
    add(
        "DeviceType",
        switch (device.type()) {
          case "gpu", "cpu", "fpga", "mca" -> device.type().toUpperCase(Locale.ROOT);
          case "npu" -> "VPU";
          default -> "Unknown";
        });
    resources
        .layout()
        .ifPresent(
            layout -> {
              add("NumSlices", layout.slices());
              add("NumSubslicesPerSlice", layout.subslicesPerSlice());
              add("NumEUsPerSubslice", layout.eusPerSubslice());
              add("NumThreadsPerEU", layout.threadsPerEu());
            });
    add("UUID", resources.uuid().toString().replace("-", ""));
  }

  private void queues(Resources resources) {
    List<Resources.QueueGroup> groups = resources.queueGroups();
    if (!groups.isEmpty()) {
      add("CQGroups", groups.size());
    }
    for (int i = 0; i < groups.size(); i++) {
      add(
          "CQGroup" + i,
          groups.get(i).queues() + "*0x" + Integer.toHexString(groups.get(i).flags()));
    }
  }

  private void memory(Resources resources) {
    String type = resources.memoryType();
    String kind = type.startsWith("hbm") ? "HBM" : type.matches("(lp)?ddr.*") ? "DDR" : "Memory";
    resources.memoryBytes().ifPresent(bytes -> add(kind + "Size", bytes / 1024));
  }

  private void add(String key, Object value) {
    infos.add(Element.info("LevelZero" + key, value));
  }
}
