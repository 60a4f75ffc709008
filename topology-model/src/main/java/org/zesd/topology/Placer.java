package org.zesd.topology;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives each rank a device or tile, then cores near that, and then a NIC. */
final class Placer {
  private Placer() {}

  static List<Placement> place(Host host, List<Rank> ranks) {
    List<Map.Entry<String, Locality>> chosen = new TargetChooser(host, ranks).choose();
    List<CpuSet> cpus = new ArrayList<>(ranks.stream().map(Rank::cpus).toList());
    IntStream.range(0, ranks.size())
        .filter(rank -> !ranks.get(rank).keepsCpus())
        .boxed()
        .collect(Collectors.groupingBy(rank -> ranks.get(rank).cpus()))
        .forEach(
            (owned, sharers) -> {
              List<CpuSet> shares =
                  new CoreDealer(
                          host,
                          owned,
                          sharers.stream().map(rank -> chosen.get(rank).getValue()).toList())
                      .deal();
              for (int i = 0; i < sharers.size(); i++) {
                cpus.set(sharers.get(i), shares.get(i));
              }
            });
    Map<String, Integer> users = new HashMap<>();
    List<Placement> placements = new ArrayList<>();
    for (int rank = 0; rank < ranks.size(); rank++) {
      Optional<String> nic =
          chosen.get(rank).getValue().nics().stream()
              .min(Comparator.comparingInt(name -> users.getOrDefault(name, 0)));
      nic.ifPresent(name -> users.merge(name, 1, Integer::sum));
      int cores = host.parts("Core", cpus.get(rank)).size();
      placements.add(
          new Placement(
              chosen.get(rank).getKey(), cpus.get(rank), Math.max(1, cores), nic.orElse(null)));
    }
    return List.copyOf(placements);
  }
}
