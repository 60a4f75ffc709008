package org.zesd.topology;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses each rank's device or tile. No target gets a second rank while another that the rank may
 * use has none. Within that, ranks go where their CPUs are, and are spread out.
 */
final class TargetChooser {
  /** Ranks that have the same CPUs, and the cores or threads into which those divide. */
  private record Sharers(int count, List<CpuSet> units) {
    long unitsIn(CpuSet circle) {
      return units.stream().filter(circle::intersects).count();
    }
  }

  /** What the ranks have within a circle: a core for how many, and for how many it is home. */
  private record Supply(long seats, double ranks) {}

  private final Host host;
  private final List<Rank> ranks;
  private final Map<String, Integer> loads = new HashMap<>();
  private final Map<CpuSet, Integer> ranksNear = new HashMap<>();
  private final Map<CpuSet, Integer> ranksOnSocket = new HashMap<>();
  private final Map<CpuSet, Supply> supplies = new HashMap<>();
  private List<Sharers> sharers = List.of();

  TargetChooser(Host host, List<Rank> ranks) {
    this.host = host;
    this.ranks = ranks;
  }

  List<Map.Entry<String, Locality>> choose() {
    Map<List<String>, List<Integer>> byTargets = new LinkedHashMap<>();
    for (int rank = 0; rank < ranks.size(); rank++) {
      List<String> ids = ranks.get(rank).targets().stream().map(Map.Entry::getKey).toList();
      byTargets.computeIfAbsent(ids, same -> new ArrayList<>()).add(rank);
    }
    Map<Integer, Map.Entry<String, Locality>> chosen = new TreeMap<>();
    // Those with the least choice go first.
    byTargets.entrySet().stream()
        .sorted(Comparator.comparingInt(group -> group.getKey().size()))
        .forEach(group -> seat(group.getValue(), seatsFor(group.getValue()), chosen));
    return List.copyOf(chosen.values());
  }

  /** One target for each of the ranks, in the order of the targets. */
  private List<Map.Entry<String, Locality>> seatsFor(List<Integer> group) {
    supplies.clear();
    ranksNear.clear();
    ranksOnSocket.clear();
    sharers =
        group.stream()
            .collect(Collectors.groupingBy(rank -> ranks.get(rank).cpus(), Collectors.counting()))
            .entrySet()
            .stream()
            .map(
                same ->
                    new Sharers(
                        same.getValue().intValue(),
                        host.unitsFor(same.getValue().intValue(), same.getKey())))
            .toList();
    List<Map.Entry<String, Locality>> targets = ranks.get(group.get(0)).targets();
    List<Map.Entry<String, Locality>> seats = new ArrayList<>();
    while (seats.size() < group.size()) {
      int least = targets.stream().mapToInt(this::load).min().orElseThrow();
      List<Map.Entry<String, Locality>> emptiest =
          targets.stream().filter(target -> load(target) == least).toList();
      for (Map.Entry<String, Locality> target :
          some(emptiest, Math.min(emptiest.size(), group.size() - seats.size()))) {
        loads.merge(target.getKey(), 1, Integer::sum);
        seats.add(target);
      }
    }
    seats.sort(Comparator.comparingInt(targets::indexOf));
    return seats;
  }

  private int load(Map.Entry<String, Locality> target) {
    return loads.getOrDefault(target.getKey(), 0);
  }

  /** Shares the places out among the neighbourhoods, and spaces them out within each. */
  private List<Map.Entry<String, Locality>> some(
      List<Map.Entry<String, Locality>> targets, int count) {
    List<List<Map.Entry<String, Locality>>> neighbourhoods =
        List.copyOf(
            targets.stream()
                .collect(
                    Collectors.groupingBy(
                        target -> target.getValue().cpus(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values());
    int[] places = new int[neighbourhoods.size()];
    Comparator<Integer> byMerit =
        Comparator.<Integer, Locality>comparing(
                i -> neighbourhoods.get(i).get(0).getValue(), byRoom())
            .thenComparingDouble(i -> -(double) places[i] / neighbourhoods.get(i).size());
    for (int place = 0; place < count; place++) {
      int best =
          IntStream.range(0, places.length)
              .filter(i -> places[i] < neighbourhoods.get(i).size())
              .boxed()
              .max(byMerit)
              .orElseThrow();
      places[best]++;
      Locality locality = neighbourhoods.get(best).get(0).getValue();
      ranksNear.merge(locality.cpus(), 1, Integer::sum);
      ranksOnSocket.merge(locality.socket(), 1, Integer::sum);
    }
    List<Map.Entry<String, Locality>> some = new ArrayList<>();
    for (int i = 0; i < places.length; i++) {
      for (int place = 0; place < places[i]; place++) {
        some.add(neighbourhoods.get(i).get(place * neighbourhoods.get(i).size() / places[i]));
      }
    }
    return some;
  }

  /** The greater has a core for one more rank in its socket, then nearer, and then more of them. */
  private Comparator<Locality> byRoom() {
    return Comparator.<Locality, Boolean>comparing(at -> hasSeat(at.socket(), ranksOnSocket))
        .thenComparing(at -> hasSeat(at.cpus(), ranksNear))
        .thenComparingDouble(
            at -> supply(at.socket()).ranks / (ranksOnSocket.getOrDefault(at.socket(), 0) + 1))
        .thenComparingDouble(
            at -> supply(at.cpus()).ranks / (ranksNear.getOrDefault(at.cpus(), 0) + 1));
  }

  private boolean hasSeat(CpuSet circle, Map<CpuSet, Integer> taken) {
    return supply(circle).seats > taken.getOrDefault(circle, 0);
  }

  private Supply supply(CpuSet circle) {
    return supplies.computeIfAbsent(
        circle,
        same ->
            new Supply(
                sharers.stream()
                    .mapToLong(each -> Math.min(each.count, each.unitsIn(circle)))
                    .sum(),
                sharers.stream()
                    .mapToDouble(
                        each ->
                            (double) (each.count * each.unitsIn(circle))
                                / Math.max(1, each.units.size()))
                    .sum()));
  }

  /** Neighbouring ranks get neighbouring seats, unless their CPUs are not the same. */
  private void seat(
      List<Integer> group,
      List<Map.Entry<String, Locality>> seats,
      Map<Integer, Map.Entry<String, Locality>> chosen) {
    List<Function<Locality, CpuSet>> circles =
        sharers.size() == 1 ? List.of() : List.of(Locality::cpus, Locality::socket);
    for (Function<Locality, CpuSet> circle : circles) {
      // A rank whose CPUs span several circles must not take the seat of one that has no other.
      for (boolean wholly : List.of(true, false)) {
        for (int rank : group) {
          CpuSet cpus = ranks.get(rank).cpus();
          seats.stream()
              .filter(seat -> !chosen.containsKey(rank))
              .filter(
                  seat ->
                      wholly
                          ? cpus.without(circle.apply(seat.getValue())).isEmpty()
                          : cpus.intersects(circle.apply(seat.getValue())))
              .findFirst()
              .ifPresent(seat -> chosen.put(rank, seats.remove(seats.indexOf(seat))));
        }
      }
    }
    Iterator<Map.Entry<String, Locality>> rest = seats.iterator();
    group.forEach(rank -> chosen.computeIfAbsent(rank, same -> rest.next()));
    if (sharers.size() > 1) {
      group.forEach(
          rank ->
              chosen.compute(rank, (same, seat) -> nearer(ranks.get(rank), requireNonNull(seat))));
    }
  }

  /** The seats were counted by socket, which can mislead where a card belongs to none. */
  private Map.Entry<String, Locality> nearer(Rank rank, Map.Entry<String, Locality> seat) {
    Map.Entry<String, Locality> better =
        Stream.concat(
                Stream.of(seat),
                rank.targets().stream().filter(target -> load(target) < load(seat)))
            .filter(target -> target.getValue().socket().intersects(rank.cpus()))
            .findFirst()
            .orElse(seat);
    loads.merge(seat.getKey(), -1, Integer::sum);
    loads.merge(better.getKey(), 1, Integer::sum);
    return better;
  }
}
