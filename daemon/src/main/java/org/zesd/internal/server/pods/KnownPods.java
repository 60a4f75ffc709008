package org.zesd.internal.server.pods;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Machine;

/**
 * The pods that hold GPUs, and since when. A kubelet that has just started lists none or only some
 * of its pods for a while, so one that is missing then is not taken to have ended.
 */
final class KnownPods {
  private static final long AFTER_A_RESTART_NANOS = Duration.ofSeconds(15).toNanos();
  private static final long OF_AN_EMPTY_LIST_NANOS = Duration.ofSeconds(30).toNanos();

  /** So that its report can still be fetched. */
  private static final long KEPT_AFTER_ITS_END_NANOS = Duration.ofMinutes(10).toNanos();

  /** {@code missingNanos} is when the lists began to lack it, and is null while they have it. */
  record Entry(
      long startNanos,
      List<PodList.Allocation> allocations,
      @Nullable Long missingNanos,
      boolean hasEnded) {
    Entry(long startNanos, List<PodList.Allocation> allocations) {
      this(startNanos, allocations, null, false);
    }
  }

  private SortedMap<String, Entry> pods = new TreeMap<>();
  private long reconnectedNanos;
  private long lastWithPodsNanos;

  /** Never changed. */
  SortedMap<String, Entry> pods() {
    return pods;
  }

  void update(PodList list, boolean hasReconnected, long now) {
    reconnectedNanos = hasReconnected ? now : reconnectedNanos;
    lastWithPodsNanos = hasReconnected || list.pods() > 0 ? now : lastWithPodsNanos;
    boolean isInDoubt =
        now - reconnectedNanos < AFTER_A_RESTART_NANOS
            || (list.pods() == 0 && now - lastWithPodsNanos < OF_AN_EMPTY_LIST_NANOS);
    SortedMap<String, Entry> next = new TreeMap<>();
    pods.forEach(
        (pod, old) -> {
          long since = Objects.requireNonNullElse(old.missingNanos, now);
          if (!old.hasEnded || now - since < KEPT_AFTER_ITS_END_NANOS) {
            next.put(
                pod, new Entry(old.startNanos, old.allocations, since, old.hasEnded || !isInDoubt));
          }
        });
    list.allocations().stream()
        .collect(Collectors.groupingBy(PodList.Allocation::pod))
        .forEach(
            (pod, allocations) -> {
              // The list has no UID. A name with other devices is a new pod, as in a StatefulSet.
              Entry old = pods.get(pod);
              boolean isSame =
                  old != null
                      && !old.hasEnded
                      && !Collections.disjoint(old.allocations, allocations);
              next.put(pod, new Entry(isSame ? requireNonNull(old).startNanos : now, allocations));
            });
    pods = next;
  }

  /**
   * The boot id, and then a line for each allocation: start, pod, container and device, with tabs.
   */
  String toText() {
    StringBuilder text = new StringBuilder(Machine.BOOT_ID + "\n");
    for (Entry entry : pods.values().stream().filter(each -> !each.hasEnded).toList()) {
      for (PodList.Allocation allocation : entry.allocations) {
        text.append(entry.startNanos).append('\t');
        text.append(
                String.join("\t", allocation.pod(), allocation.container(), allocation.device()))
            .append('\n');
      }
    }
    return text.toString();
  }

  void restore(String text) {
    if (text.startsWith(Machine.BOOT_ID + "\n")) {
      text.lines()
          .map(line -> line.split("\t", -1))
          .filter(
              words ->
                  words.length == 4 && words[0].matches("[0-9]{1,18}") && words[1].contains("/"))
          .forEach(
              words ->
                  pods.computeIfAbsent(
                          words[1], pod -> new Entry(Long.parseLong(words[0]), new ArrayList<>()))
                      .allocations
                      .add(new PodList.Allocation(words[1], words[2], words[3])));
    }
  }
}
