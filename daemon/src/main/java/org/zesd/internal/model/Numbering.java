package org.zesd.internal.model;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Part;
import org.zesd.topology.PciAddress;

/**
 * The devices that an application would see, and so the numbers that it would know them by.
 *
 * @param fromCore whether the core API gave the order, and not the driver's documented rule
 * @param slots in the order that {@code ZE_AFFINITY_MASK} counts them
 */
public record Numbering(boolean fromCore, List<Slot> slots) {
  static final Numbering EMPTY = new Numbering(false, List.of());

  /** The high byte of the PCI ids of Battlemage, Max and Alchemist. */
  private static final List<Integer> FAMILIES = List.of(0xe2, 0x0b, 0x56);

  /**
   * One device that an application sees.
   *
   * @param id null for one that Sysman does not show us, which still takes up a number
   * @param driver orders the driver handles, which are one for each family of GPU
   * @param index orders the devices of one driver handle
   */
  public record Slot(
      @Nullable String id,
      int driver,
      int index,
      boolean gpu,
      int tiles,
      @Nullable PciAddress address,
      @Nullable CoreFacts core) {
    /** Its id; failing that its render node, which is how a job says that it sees it. */
    public String name() {
      return id != null ? id : core != null && core.renderNode() != null ? core.renderNode() : "";
    }
  }

  /** GPUs first, discrete before integrated, then by address: the order of Intel's driver. */
  public static <T> Comparator<T> driversRule(
      Predicate<T> gpu, Predicate<T> integrated, Function<T, Optional<PciAddress>> address) {
    return Comparator.<T, Boolean>comparing(device -> !gpu.test(device))
        .thenComparing(integrated::test)
        .thenComparing(device -> address.apply(device).orElse(PciAddress.of(-1, 0, 0, 0)));
  }

  public static Numbering derived(List<DeviceFacts> devices) {
    List<DeviceFacts> ordered =
        devices.stream()
            .filter(device -> device.identity().isIdentified())
            .sorted(Comparator.comparing(DeviceFacts::identity, DeviceFacts.APPLICATION_ORDER))
            .toList();

    List<Slot> slots = new ArrayList<>();
    for (DeviceFacts device : ordered) {
      Identity identity = device.identity();
      slots.add(
          new Slot(
              device.id(),
              driverOrder(identity),
              slots.size(),
              identity.isGpu(),
              identity.tiles().size(),
              identity.address(),
              null));
    }
    return new Numbering(false, slots);
  }

  /**
   * Handles come discrete first, and then newest family first. An unknown family is a newer one.
   */
  private static int driverOrder(Identity identity) {
    int family = FAMILIES.indexOf(identity.deviceId() >> 8);
    return !identity.isGpu()
        ? FAMILIES.size() + 1
        : identity.integrated() ? FAMILIES.size() : family;
  }

  public static Numbering ofCore(List<CoreFacts> listed, List<DeviceFacts> devices) {
    List<CoreFacts> ordered = new ArrayList<>(listed);
    if (listed.stream().filter(CoreFacts::gpu).map(CoreFacts::driver).distinct().count() > 1) {
      // The mask counts all cards in one list, which the handles of several families do not show.
      ordered.sort(
          driversRule(
              CoreFacts::gpu, CoreFacts::integrated, core -> Optional.ofNullable(core.address())));
    }
    List<Slot> slots = new ArrayList<>();
    for (CoreFacts core : ordered) {
      String id =
          devices.stream()
              .filter(device -> core.describes(device.identity()))
              .map(DeviceFacts::id)
              .findFirst()
              .orElse(null);
      slots.add(
          new Slot(
              id,
              core.driver(),
              core.index(),
              core.gpu(),
              core.tiles().size(),
              core.address(),
              core));
    }
    return new Numbering(true, slots);
  }

  public String source() {
    return fromCore ? "core" : "derived";
  }

  /** As seen by a job whose cgroup holds only these devices. */
  public Numbering only(Set<String> names) {
    return new Numbering(
        fromCore, slots.stream().filter(slot -> names.contains(slot.name())).toList());
  }

  /**
   * As masks count under {@code ZE_ENABLE_PCI_ID_DEVICE_ORDER=1}: discrete cards do not go first.
   */
  public Numbering inPciOrder() {
    return new Numbering(
        fromCore,
        slots.stream()
            .sorted(
                driversRule(Slot::gpu, slot -> false, slot -> Optional.ofNullable(slot.address())))
            .toList());
  }

  /** The discrete cards that applications see and Sysman does not show us. */
  public List<Slot> hiddenCards() {
    return slots.stream()
        .filter(
            slot ->
                slot.id() == null && slot.gpu() && slot.core() != null && !slot.core().integrated())
        .toList();
  }

  public Optional<Slot> slot(String id) {
    return slots.stream().filter(slot -> id.equals(slot.id())).findFirst();
  }

  /** Its driver's place in {@code zeDriverGet}. */
  public int driverIndex(Slot slot) {
    return (int)
        slots.stream()
            .mapToInt(Slot::driver)
            .filter(driver -> driver < slot.driver())
            .distinct()
            .count();
  }

  /** Its place in {@code zeDeviceGet} under the COMPOSITE hierarchy. */
  public int deviceIndex(Slot slot) {
    return (int)
        slots.stream()
            .filter(other -> other.driver() == slot.driver() && other.index() < slot.index())
            .count();
  }

  /** The {@code ZE_AFFINITY_MASK} that selects a GPU or tile, if applications see it. */
  public Optional<String> mask(Target target, Hierarchy hierarchy) {
    int composite = 0;
    int flat = 0;
    for (Slot slot : slots) {
      if (!slot.gpu()) {
        continue;
      }
      int width = Math.max(1, slot.tiles());
      if (target.device().id().equals(slot.id())) {
        Part part = target.part();
        if (hierarchy == Hierarchy.COMPOSITE) {
          return Optional.of(part.ownerId(Integer.toString(composite)));
        }
        IntStream numbers =
            part.onTile() ? IntStream.of(flat + part.tile()) : IntStream.range(flat, flat + width);
        return Optional.of(numbers.mapToObj(Integer::toString).collect(joining(",")));
      }
      composite++;
      flat += width;
    }
    return Optional.empty();
  }

  private boolean names(Set<String> mask, Hierarchy hierarchy, Target target) {
    boolean undivided = hierarchy == Hierarchy.COMPOSITE && target.device().tileCount() == 0;
    return mask(target, hierarchy)
        .filter(
            own ->
                mask.containsAll(Arrays.asList(own.split(",", -1)))
                    || (undivided && mask.contains(own + ".0")))
        .isPresent();
  }

  /** Whether a mask lets an application use the whole of a GPU or tile. */
  public boolean allows(Set<String> mask, Hierarchy hierarchy, Target target) {
    List<Target> tiles = target.tiles();
    return names(mask, hierarchy, target)
        || names(mask, hierarchy, Target.of(target.device()))
        || (!tiles.isEmpty() && tiles.stream().allMatch(tile -> names(mask, hierarchy, tile)));
  }
}
