package org.zesd.internal.server.pods;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Machine;
import org.zesd.topology.PciAddress;

/**
 * The pods that hold GPUs, and since when. A kubelet that has just started lists none or only some
 * of its pods for a while, so one that is missing then is not taken to have ended.
 */
final class KnownPods {
  private static final long AFTER_A_RESTART_NANOS = Duration.ofSeconds(15).toNanos();
  private static final long OF_AN_EMPTY_LIST_NANOS = Duration.ofSeconds(30).toNanos();

  /** Between lists that are further apart, nobody saw when a pod came or went. */
  private static final long LONGEST_PAUSE_NANOS = Duration.ofSeconds(7).toNanos();

  /** Long enough for the books to see the end, at the longest sampling period. */
  private static final long KEPT_AFTER_ITS_END_NANOS = Duration.ofSeconds(150).toNanos();

  /**
   * When the lists began to lack a pod.
   *
   * @param wasSeen whether the list just before had it
   * @param isFinal whether the kubelet can be believed by now
   */
  record Absence(long nanos, boolean wasSeen, boolean isFinal) {}

  /** {@code beganUnseen} says that it may have run for some time before its start. */
  record Entry(
      String pod,
      long startNanos,
      boolean beganUnseen,
      List<PodList.Allocation> allocations,
      @Nullable Absence absence) {
    boolean hasEnded() {
      return absence != null && absence.isFinal;
    }

    /** Intel's DRA driver binds a card to vfio-pci for a pod that runs a virtual machine. */
    Entry without(List<PciAddress> givenAway) {
      return with(
          allocations.stream()
              .filter(each -> PciAddress.parse(each.device()).filter(givenAway::contains).isEmpty())
              .toList(),
          absence);
    }

    Entry with(List<PodList.Allocation> now, @Nullable Absence since) {
      return new Entry(pod, startNanos, beganUnseen, now, since);
    }
  }

  private List<Entry> pods = List.of();
  private long listedNanos;
  private long vouchedNanos;
  private long reconnectedNanos;
  private boolean hasKubeletRestarted;
  private long lastWithPodsNanos;

  /** Never changed. A pod whose end nobody saw is left out. */
  List<Entry> pods() {
    return pods;
  }

  /** The last time at which all the pods that have not ended were listed. */
  long vouchedNanos() {
    return vouchedNanos;
  }

  void update(PodList list, boolean hasReconnected, long now) {
    boolean isUnbroken = !hasReconnected && now - listedNanos <= LONGEST_PAUSE_NANOS;
    hasKubeletRestarted |= hasReconnected && listedNanos != 0;
    reconnectedNanos = hasReconnected ? now : reconnectedNanos;
    lastWithPodsNanos = hasReconnected || list.pods() > 0 ? now : lastWithPodsNanos;
    listedNanos = now;
    boolean isNewlyConnected = now - reconnectedNanos < AFTER_A_RESTART_NANOS;
    boolean isInDoubt =
        isNewlyConnected || (list.pods() == 0 && now - lastWithPodsNanos < OF_AN_EMPTY_LIST_NANOS);

    Map<String, List<PodList.Allocation>> listed =
        list.allocations().stream()
            .collect(
                Collectors.groupingBy(PodList.Allocation::pod, TreeMap::new, Collectors.toList()));
    List<Entry> next = new ArrayList<>();
    for (Entry old : pods) {
      // The list has no UID. A name with other devices is a new pod, as in a StatefulSet.
      List<PodList.Allocation> ofItsName = listed.getOrDefault(old.pod, List.of());
      if (!old.hasEnded() && !Collections.disjoint(old.allocations, ofItsName)) {
        next.add(old.with(ofItsName, null));
        listed.remove(old.pod);
        continue;
      }
      Absence since = Objects.requireNonNullElse(old.absence, new Absence(now, isUnbroken, false));
      boolean isFinal = since.isFinal || !isInDoubt || !ofItsName.isEmpty();
      if (!isFinal || (since.wasSeen && now - since.nanos < KEPT_AFTER_ITS_END_NANOS)) {
        next.add(old.with(old.allocations, new Absence(since.nanos, since.wasSeen, isFinal)));
      }
    }
    boolean beganUnseen = !isUnbroken || (isNewlyConnected && hasKubeletRestarted);
    listed.forEach(
        (pod, allocations) -> next.add(new Entry(pod, now, beganUnseen, allocations, null)));
    next.sort(Comparator.comparing(Entry::pod));
    pods = next;
    if (next.stream().allMatch(entry -> entry.absence == null || entry.hasEnded())) {
      vouchedNanos = now;
    }
  }

  /** The boot id, and then each allocation: start, pod, container, device and "unseen" or "". */
  List<String> toLines() {
    List<String> lines = new ArrayList<>(List.of(Machine.BOOT_ID));
    for (Entry entry : pods.stream().filter(each -> !each.hasEnded()).toList()) {
      for (PodList.Allocation allocation : entry.allocations) {
        lines.add(
            String.join(
                "\t",
                Long.toString(entry.startNanos),
                entry.pod,
                allocation.container(),
                allocation.device(),
                entry.beganUnseen ? "unseen" : ""));
      }
    }
    return lines;
  }

  void restore(List<String> lines) {
    Map<String, Entry> byName = new TreeMap<>();
    for (String line : lines.indexOf(Machine.BOOT_ID) == 0 ? lines : List.<String>of()) {
      String[] words = line.split("\t", -1);
      if (words.length >= 4 && words[0].matches("[0-9]{1,18}") && words[1].contains("/")) {
        byName
            .computeIfAbsent(
                words[1],
                pod ->
                    new Entry(
                        pod,
                        Long.parseLong(words[0]),
                        words.length > 4 && !words[4].isEmpty(),
                        new ArrayList<>(),
                        null))
            .allocations
            .add(new PodList.Allocation(words[1], words[2], words[3]));
      }
    }
    pods = List.copyOf(byName.values());
  }
}
