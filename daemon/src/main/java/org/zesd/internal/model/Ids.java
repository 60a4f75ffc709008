package org.zesd.internal.model;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.zesd.topology.PciAddress;

/** Every spelling of a device or tile that people and their tools use. */
public final class Ids {
  public static final String ALL = "all";

  private static final Pattern WITH_TILE = Pattern.compile("(.+)@([0-9]{1,3})");
  private static final Pattern DEVICE_FILE =
      Pattern.compile("(?i)^/dev/dri/(?:by-path/pci-(.+)-(?:render|card)|(\\w+))");
  private static final Pattern HEX_UUID = Pattern.compile("\\p{XDigit}{32}");

  private Ids() {}

  /** As {@link #find}, with a scheduler's two spellings: {@code all}, and {@code gpu:N}. */
  public static List<Target> findGiven(String id, List<DeviceSnapshot> devices) {
    if (id.equals(ALL)) {
      return devices.stream().map(Target::of).toList();
    } else if (!id.matches("gpu:[0-9]{1,3}")) {
      return find(id, devices);
    }
    // By address, as Slurm detects them. Names put an integrated GPU, or a late card, last.
    return devices.stream()
        .filter(device -> device.identity().isGpu())
        .sorted(Comparator.comparing(device -> device.identity().key()))
        .skip(Integer.parseInt(id.substring("gpu:".length())))
        .limit(1)
        .map(Target::of)
        .toList();
  }

  /** All that an id fits: none if it is unknown, and several if it is ambiguous. */
  public static List<Target> find(String spelling, List<DeviceSnapshot> devices) {
    String id = DEVICE_FILE.matcher(spelling).replaceFirst("$1$2");
    Matcher withTile = WITH_TILE.matcher(id);
    if (withTile.matches()) {
      int tile = Integer.parseInt(withTile.group(2));
      return matching(withTile.group(1), devices).stream()
          .flatMap(card -> card.tiles().stream().skip(tile).limit(1))
          .toList();
    }
    return matching(id, devices);
  }

  private static List<Target> matching(String id, List<DeviceSnapshot> devices) {
    return Target.all(devices).stream().filter(matcher(id)).toList();
  }

  private static Predicate<Target> matcher(String id) {
    Optional<PciAddress> address = PciAddress.parse(id);
    if (address.isPresent()) {
      boolean anyDomain = id.indexOf(':') == id.lastIndexOf(':');
      return target ->
          !target.part().onTile()
              && isAt(target.device().identity().address(), address.get(), anyDomain);
    }
    String hex = id.replace("-", "");
    if (HEX_UUID.matcher(hex).matches()) {
      UUID uuid =
          new UUID(Long.parseUnsignedLong(hex, 0, 16, 16), Long.parseUnsignedLong(hex, 16, 32, 16));
      return target -> hasUuid(target, uuid) || hasUuid(target, Uuids.reversed(uuid));
    }
    return target ->
        target.id().equalsIgnoreCase(id)
            || (!target.part().onTile()
                && target.device().identity().kernel().drmNodes().stream()
                    .anyMatch(id::equalsIgnoreCase));
  }

  private static boolean isAt(@Nullable PciAddress own, PciAddress wanted, boolean anyDomain) {
    return own != null
        && wanted.equals(
            anyDomain ? PciAddress.of(0, own.bus(), own.device(), own.function()) : own);
  }

  /** Intel's driver gives a process that cannot read the chip's id one made from the address. */
  private static boolean hasUuid(Target target, UUID uuid) {
    Identity identity = target.device().identity();
    return uuid.equals(target.uuid())
        || (identity.address() != null
            && Uuids.withoutRevision(uuid)
                .equals(
                    Uuids.ofTile(
                        Uuids.ofAddress(
                            identity.vendorId(), identity.deviceId(), identity.address()),
                        target.part().tile())));
  }
}
