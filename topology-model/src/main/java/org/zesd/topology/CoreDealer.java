package org.zesd.topology;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Shares a set of CPUs out among ranks. Each gets cores from the smallest circle around its device
 * that has one for every rank, and ranks whose devices are neighbours get equal shares.
 */
final class CoreDealer {
  /** Ranks whose devices are near the same CPUs, and the units that they have been dealt. */
  private static final class Neighbours {
    final List<Integer> ranks = new ArrayList<>();
    final List<CpuSet> circles;
    final BitSet dealt = new BitSet();
    int reach;

    Neighbours(List<CpuSet> circles) {
      this.circles = circles;
    }

    int missing() {
      return ranks.size() - dealt.cardinality();
    }
  }

  private final Host host;
  private final List<CpuSet> units;
  private final List<Neighbours> groups;
  private final BitSet free = new BitSet();
  private final CpuSet nextToADevice;
  private final CpuSet[] shares;

  /** Takes the locality of each rank's device. */
  CoreDealer(Host host, CpuSet owned, List<Locality> localities) {
    this.host = host;
    units = host.unitsFor(localities.size(), owned);
    if (units.size() < localities.size()) {
      throw new IllegalArgumentException(
          localities.size()
              + " ranks cannot each have a CPU: the job has "
              + units.size()
              + " of this node's");
    }
    Map<CpuSet, Neighbours> byCpus = new LinkedHashMap<>();
    for (int rank = 0; rank < localities.size(); rank++) {
      Locality at = localities.get(rank);
      byCpus
          .computeIfAbsent(
              at.cpus(), same -> new Neighbours(List.of(at.cpus(), at.socket(), owned)))
          .ranks
          .add(rank);
    }
    groups = new ArrayList<>(byCpus.values());
    groups.sort(Comparator.comparingLong(group -> group.circles.get(0).stream().count()));
    nextToADevice = byCpus.keySet().stream().reduce(CpuSet.EMPTY, CpuSet::union);
    shares = new CpuSet[localities.size()];
  }

  List<CpuSet> deal() {
    begin();
    dealOneEach();
    if (host.kinds().size() < 2
        || groups.stream().anyMatch(group -> group.reach > 0)
        || !dealByKind()) {
      begin();
      dealOneEach();
      dealRounds(unit -> true);
      handOut();
    }
    return List.of(shares);
  }

  private void begin() {
    free.set(0, units.size());
    groups.forEach(group -> group.dealt.clear());
    Arrays.fill(shares, CpuSet.EMPTY);
  }

  /** No group takes a core in a wider circle before every other has had its turn at its own. */
  private void dealOneEach() {
    for (int reach = 0; groups.stream().anyMatch(group -> group.missing() > 0); reach++) {
      for (Neighbours group : groups) {
        if (group.missing() > 0) {
          group.reach = reach;
          take(group, nearestFree(group, unit -> true).limit(group.missing()).toArray());
        }
      }
    }
  }

  /**
   * Returns whether every rank has got a core, though none has more of a kind than its neighbours.
   */
  private boolean dealByKind() {
    begin();
    for (CpuSet kind : host.kinds()) {
      dealRounds(kind::intersects);
      handOut();
    }
    return Stream.of(shares).noneMatch(CpuSet::isEmpty);
  }

  /** Each round gives one more unit to each rank of a group. */
  private void dealRounds(Predicate<CpuSet> wanted) {
    for (boolean dealtAny = true; dealtAny; ) {
      dealtAny = false;
      for (Neighbours group : byReach()) {
        int[] round = nearestFree(group, wanted).limit(group.ranks.size()).toArray();
        if (round.length == group.ranks.size()) {
          take(group, round);
          dealtAny = true;
        }
      }
    }
  }

  private List<Neighbours> byReach() {
    return groups.stream().sorted(Comparator.comparingInt(group -> group.reach)).toList();
  }

  private IntStream nearestFree(Neighbours group, Predicate<CpuSet> wanted) {
    return IntStream.rangeClosed(0, group.reach)
        .flatMap(
            reach -> {
              CpuSet circle = group.circles.get(reach);
              IntStream inCircle = free.stream().filter(unit -> circle.intersects(units.get(unit)));
              return reach == 0 ? inCircle : leastMissedFirst(inCircle);
            })
        .distinct()
        .filter(unit -> wanted.test(units.get(unit)));
  }

  /** Those that are next to another group's device come last, and from the end. */
  private IntStream leastMissedFirst(IntStream some) {
    return some.boxed()
        .sorted(
            Comparator.comparingInt(
                unit -> nextToADevice.intersects(units.get(unit)) ? 2 * units.size() - unit : unit))
        .mapToInt(Integer::intValue);
  }

  private void take(Neighbours group, int[] taken) {
    for (int unit : taken) {
      free.clear(unit);
      group.dealt.set(unit);
    }
  }

  /** Gives each rank an unbroken run of what its group was dealt. */
  private void handOut() {
    for (Neighbours group : groups) {
      int[] dealt = group.dealt.stream().toArray();
      for (int i = 0; i < dealt.length; i++) {
        int rank = group.ranks.get(i / (dealt.length / group.ranks.size()));
        shares[rank] = shares[rank].union(units.get(dealt[i]));
      }
      group.dealt.clear();
    }
  }
}
