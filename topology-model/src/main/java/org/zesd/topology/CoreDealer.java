package org.zesd.topology;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Shares a set of CPUs out among ranks. Each gets cores from the smallest circle around its device
 * that has one for every rank, the fastest first. Ranks whose devices are neighbours get equal
 * shares.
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

  private final List<CpuSet> units;

  /** Of each unit; 0 is the fastest. */
  private final int[] kinds;

  private final List<Neighbours> groups;
  private final BitSet free = new BitSet();
  private final CpuSet nextToADevice;
  private final CpuSet[] shares;

  /** Takes the locality of each rank's device. */
  CoreDealer(Host host, CpuSet owned, List<Locality> localities) {
    units = host.unitsFor(localities.size(), owned);
    kinds =
        units.stream()
            .mapToInt(
                unit ->
                    (int) host.kinds().stream().takeWhile(kind -> !kind.intersects(unit)).count())
            .toArray();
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
    free.set(0, units.size());
    Arrays.fill(shares, CpuSet.EMPTY);
    dealOneEach();
    dealRounds();
    groups.forEach(this::handOut);
    return List.of(shares);
  }

  /** No group takes a core in a wider circle before every other has had its turn at its own. */
  private void dealOneEach() {
    for (int reach = 0; groups.stream().anyMatch(group -> group.missing() > 0); reach++) {
      for (Neighbours group : groups) {
        if (group.missing() > 0) {
          group.reach = reach;
          take(group, nearestFree(group).limit(group.missing()).toArray());
        }
      }
    }
  }

  /** Each round gives one more unit to each rank of a group. */
  private void dealRounds() {
    for (boolean dealtAny = true; dealtAny; ) {
      dealtAny = false;
      for (Neighbours group : byReach()) {
        int[] round = nearestFree(group).limit(group.ranks.size()).toArray();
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

  private IntStream nearestFree(Neighbours group) {
    return IntStream.rangeClosed(0, group.reach)
        .flatMap(
            reach -> {
              CpuSet circle = group.circles.get(reach);
              IntStream inCircle = free.stream().filter(unit -> circle.intersects(units.get(unit)));
              return fastestFirst(reach == 0 ? inCircle : leastMissedFirst(inCircle));
            })
        .distinct();
  }

  private IntStream fastestFirst(IntStream some) {
    return IntStream.of(kinds).allMatch(kind -> kind == 0)
        ? some
        : some.boxed()
            .sorted(Comparator.comparingInt(unit -> kinds[unit]))
            .mapToInt(Integer::intValue);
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

  /**
   * Gives each rank an unbroken run of each kind. The cores that do not divide go round in turn.
   */
  private void handOut(Neighbours group) {
    int ranks = group.ranks.size();
    int turn = 0;
    for (int kind : group.dealt.stream().map(unit -> kinds[unit]).distinct().sorted().toArray()) {
      int[] dealt = group.dealt.stream().filter(unit -> kinds[unit] == kind).toArray();
      int next = 0;
      for (int i = 0; i < ranks; i++) {
        int rank = group.ranks.get(i);
        boolean getsOneMore = Math.floorMod(i - turn, ranks) < dealt.length % ranks;
        for (int left = dealt.length / ranks + (getsOneMore ? 1 : 0); left > 0; left--) {
          shares[rank] = shares[rank].union(units.get(dealt[next++]));
        }
      }
      turn += dealt.length % ranks;
    }
  }
}
