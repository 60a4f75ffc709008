package org.zesd.internal.probe;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.Identity;
import org.zesd.internal.model.InitAttempt;
import org.zesd.internal.model.InitMode;
import org.zesd.internal.model.KernelFacts;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Unlisted;
import org.zesd.internal.model.Uuids;
import org.zesd.internal.os.Sysfs;
import org.zesd.internal.probe.kernel.PciePort;
import org.zesd.internal.wire.Call;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;
import org.zesd.l0.DeviceProperties;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.PciProperties;
import org.zesd.l0.Result;
import org.zesd.l0.Sysman;
import org.zesd.l0.SysmanDevice;
import org.zesd.topology.Device;
import org.zesd.topology.PciAddress;

/** Opens Sysman and identifies its devices. A mode counts only once a device has answered. */
final class Discovery {
  private static final int MAX_DEVICES = Identity.MAX_DEVICES;
  private static final int MAX_TILES = 16;

  private final Sysfs sysfs;
  private final Diagnosis diagnosis;

  private final PrivateStream stream;

  Discovery(Sysfs sysfs, Map<String, String> environment, PrivateStream stream) {
    this.stream = stream;
    this.sysfs = sysfs;
    this.diagnosis = new Diagnosis(sysfs, environment);
  }

  Reply.Opened run(String loader, Request.Open request, BiConsumer<Identity, SysmanDevice> found) {
    InitMode mode = request.mode();
    List<SysmanDevice> devices;
    try {
      devices = Sysman.open(loader, org.zesd.l0.InitMode.valueOf(mode.name())).devices();
    } catch (LevelZeroException e) {
      return Reply.Opened.nothing(
          new InitAttempt(String.valueOf(e.getMessage()), obstacle(e)),
          diagnosis.explain(e),
          diagnosis.unlisted(Set.of(), Map.of()));
    }
    Map<String, Identity> identities = new LinkedHashMap<>();
    List<Problem> problems = new ArrayList<>();
    Map<PciAddress, Problem> unreadable = new HashMap<>();
    String failure = "the driver listed no devices";
    for (int position = 0; position < Math.min(devices.size(), MAX_DEVICES); position++) {
      if (request.skipped().contains(position)) {
        failure = "the driver crashes or hangs when asked what it is";
        problems.add(
            Problem.of(
                ProblemCode.DEVICE_UNREADABLE,
                "device " + position + " of the driver's list is left out: " + failure));
        continue;
      }
      stream.send(new Reply.Calling(new Call(position, null)));
      SysmanDevice device = devices.get(position);
      PciAddress address = addressOf(device);
      try {
        Identity identity = identify(position, address, device);
        // Intel's current and legacy driver libraries can both list one card.
        if (identities.putIfAbsent(identity.key(), identity) == null) {
          found.accept(identity, device);
        }
      } catch (LevelZeroException e) {
        failure = String.valueOf(e.getMessage());
        String which = address == null ? "a device" : "the device at " + address;
        String hint =
            mode == InitMode.LEGACY && e.result() == Result.UNINITIALIZED
                ? "; a card on the xe kernel driver needs zesInit, which came with loader 1.9"
                : "";
        Problem problem =
            Problem.of(ProblemCode.DEVICE_UNREADABLE, which + " cannot be read: " + failure + hint);
        problems.add(problem);
        if (address != null) {
          unreadable.put(address, problem);
        }
      }
    }
    stream.send(new Reply.Calling(null));
    if (identities.isEmpty()) {
      problems.addAll(diagnosis.explain());
      return Reply.Opened.nothing(
          InitAttempt.of(failure), problems, diagnosis.unlisted(Set.of(), unreadable));
    }
    if (devices.size() > MAX_DEVICES) {
      problems.add(
          Problem.of(
              ProblemCode.DEVICE_UNREADABLE,
              "devices past the first " + MAX_DEVICES + " are left out"));
    }
    Unlisted unlisted = diagnosis.unlisted(identities.keySet(), unreadable);
    unlisted.missing().forEach(card -> problems.remove(card.problem()));
    List<Identity> listed = List.copyOf(identities.values());
    return new Reply.Opened(
        InitAttempt.of("ok"), listed, problems, unlisted, Diagnosis.missingLibraries(listed));
  }

  private static InitAttempt.@Nullable Obstacle obstacle(LevelZeroException failure) {
    return switch (failure.result()) {
      case SYMBOL_MISSING -> InitAttempt.Obstacle.OLD_LOADER;
      case UNSUPPORTED_FEATURE, UNSUPPORTED_VERSION -> InitAttempt.Obstacle.OLD_DRIVER;
      default -> null;
    };
  }

  private static @Nullable PciAddress addressOf(SysmanDevice device) {
    try {
      return address(device.pci());
    } catch (LevelZeroException e) {
      return null;
    }
  }

  static @Nullable PciAddress address(PciProperties pci) {
    try {
      return PciAddress.of(pci.domain(), pci.bus(), pci.device(), pci.function());
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  private Identity identify(int position, @Nullable PciAddress address, SysmanDevice device)
      throws LevelZeroException {
    DeviceProperties properties;
    try {
      properties = device.properties();
    } catch (LevelZeroException e) {
      if (e.result() != Result.SURVIVABILITY_MODE_DETECTED || address == null) {
        throw e;
      }
      // Such a card gives only its address, and is listed so that its health can be seen.
      return Identity.unidentified(position, address, kernelFacts(sysfs, address));
    }
    Map<Device.Text, String> texts = new EnumMap<>(Device.Text.class);
    properties.vendor().ifPresent(text -> texts.put(Device.Text.VENDOR, text));
    properties.model().ifPresent(text -> texts.put(Device.Text.MODEL, text));
    properties.brand().ifPresent(text -> texts.put(Device.Text.BRAND, text));
    properties.serialNumber().ifPresent(text -> texts.put(Device.Text.SERIAL_NUMBER, text));
    properties.boardNumber().ifPresent(text -> texts.put(Device.Text.BOARD_NUMBER, text));
    String type =
        switch (properties.type()) {
          case "vpu" -> "npu";
          case "unknown" -> "gpu"; // Older GPU drivers leave the type out under zesInit.
          default -> properties.type();
        };
    return new Identity(
        position,
        address,
        properties.uuid(),
        type,
        properties.vendorId(),
        properties.deviceId(),
        properties.integrated(),
        tileUuids(device, properties),
        texts,
        properties.driverVersion().orElse(null),
        address == null ? KernelFacts.NONE : kernelFacts(sysfs, address));
  }

  static KernelFacts kernelFacts(Sysfs sysfs, PciAddress address) {
    String node = Sysfs.read(sysfs.folder(address).resolve("numa_node"));
    return new KernelFacts(
        node.matches("[0-9]{1,4}") ? Integer.parseInt(node) : -1,
        Stream.of("card", "renderD")
            .flatMap(kind -> sysfs.drmNode(address, kind).stream())
            .toList(),
        PciePort.of(sysfs.folder(address)).flatMap(PciePort::best).orElse(null),
        sysfs.physicalFunction(address).orElse(null),
        sysfs.driver(address).orElse(""),
        sysfs.binding(address),
        sysfs.hasFabric(address));
  }

  private static List<UUID> tileUuids(SysmanDevice device, DeviceProperties properties) {
    int count = Math.min(properties.tileCount(), MAX_TILES);
    Map<Integer, UUID> reported;
    try {
      reported = count > 0 ? device.tileUuids() : Map.of();
    } catch (LevelZeroException e) {
      reported = Map.of();
    }
    List<UUID> tiles = new ArrayList<>();
    for (int tile = 0; tile < count; tile++) {
      tiles.add(reported.getOrDefault(tile, Uuids.ofTile(properties.uuid(), tile)));
    }
    return tiles;
  }
}
