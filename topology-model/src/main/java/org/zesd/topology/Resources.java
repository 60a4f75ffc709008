package org.zesd.topology;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What both a device and a tile have: an identity, memory, execution units and command queues. */
public final class Resources {
  /** How the execution units are arranged. */
  record Layout(int slices, int subslicesPerSlice, int eusPerSubslice, int threadsPerEu) {}

  /** Command queues that can do the same things. */
  record QueueGroup(int queues, int flags) {}

  private final UUID uuid;
  private final String memoryType;
  private final OptionalLong memoryBytes;
  private final @Nullable Layout layout;
  private final List<QueueGroup> queueGroups;

  private Resources(
      UUID uuid,
      String memoryType,
      OptionalLong memoryBytes,
      @Nullable Layout layout,
      List<QueueGroup> queueGroups) {
    this.uuid = uuid;
    this.memoryType = memoryType;
    this.memoryBytes = memoryBytes;
    this.layout = layout;
    this.queueGroups = queueGroups;
  }

  /**
   * Starts with nothing known but the identity.
   *
   * @param uuid with Level Zero's byte 0 as its most significant byte
   */
  public static Resources of(UUID uuid) {
    return new Resources(uuid, "unknown", OptionalLong.empty(), null, List.of());
  }

  /**
   * Adds memory.
   *
   * @param type Level Zero's name in lower case, such as {@code hbm}
   */
  public Resources withMemory(String type, long bytes) {
    return new Resources(uuid, type, OptionalLong.of(bytes), layout, queueGroups);
  }

  public Resources withLayout(
      int slices, int subslicesPerSlice, int eusPerSubslice, int threadsPerEu) {
    return new Resources(
        uuid,
        memoryType,
        memoryBytes,
        new Layout(slices, subslicesPerSlice, eusPerSubslice, threadsPerEu),
        queueGroups);
  }

  /** Adds the next command queue group, with Level Zero's flags. */
  public Resources withQueueGroup(int queues, int flags) {
    List<QueueGroup> groups =
        Stream.concat(queueGroups.stream(), Stream.of(new QueueGroup(queues, flags))).toList();
    return new Resources(uuid, memoryType, memoryBytes, layout, groups);
  }

  public UUID uuid() {
    return uuid;
  }

  public String memoryType() {
    return memoryType;
  }

  public OptionalLong memoryBytes() {
    return memoryBytes;
  }

  Optional<Layout> layout() {
    return Optional.ofNullable(layout);
  }

  List<QueueGroup> queueGroups() {
    return queueGroups;
  }
}
