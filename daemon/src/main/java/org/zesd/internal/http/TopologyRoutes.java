package org.zesd.internal.http;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.zesd.internal.Problem;
import org.zesd.internal.render.RankPlan;
import org.zesd.internal.render.TopologyJson;
import org.zesd.internal.snapshot.Export;
import org.zesd.internal.snapshot.Hierarchy;
import org.zesd.internal.snapshot.Snapshot;
import org.zesd.internal.snapshot.Target;
import org.zesd.topology.CpuSet;

/** The routes that need the host topology. */
final class TopologyRoutes {
  private static final int MAX_RANKS = 8192;

  private enum Per {
    TILE,
    DEVICE
  }

  private enum Format {
    JSON,
    SHELL
  }

  private TopologyRoutes() {}

  static Body xml(Query query, Rendered now) {
    Export export = export(now.snapshot());
    Optional<Set<String>> visible = query.visible();
    return now.exportBody(
        "xml" + visible,
        () ->
            new Body(
                    "application/xml",
                    visible.map(ids -> export.topology(ids).toXml()).orElse(export.xml()))
                .withEtag());
  }

  static Body json(Query query, Rendered now) {
    Export export = export(now.snapshot());
    Optional<Set<String>> visible = query.visible();
    return now.exportBody(
        "json" + visible,
        () ->
            Body.json(
                    TopologyJson.of(
                        visible.map(export::topology).orElseGet(export::topology),
                        export.inputs().simulated()))
                .withEtag());
  }

  static Body placement(Query query, Rendered now) {
    int ranks =
        query
            .number("ranks", 1, MAX_RANKS)
            .orElseThrow(
                () -> new Refusal(400, "ranks is missing: give the number of ranks on this node"));
    Optional<Integer> rank = query.number("rank", 0, ranks - 1);
    RankPlan plan = plan(query, ranks);
    if (query.choice("format", Format.JSON) == Format.SHELL) {
      return Body.text(
          plan.toShell(rank.orElseThrow(() -> new Refusal(400, "format=shell needs a rank"))));
    }
    return Body.json(
        plan.toJson(
            rank.map(List::of).orElseGet(() -> IntStream.range(0, ranks).boxed().toList())));
  }

  private static RankPlan plan(Query query, int ranks) {
    Snapshot snapshot = query.visibleSnapshot();
    Export export = export(snapshot);
    Hierarchy hierarchy = query.choice("hierarchy", Hierarchy.COMPOSITE);
    List<Target> usable =
        usable(
            snapshot, query.choice("per", Per.TILE), query.mask(snapshot.numbering(), hierarchy));
    if (usable.isEmpty()) {
      throw new Refusal(409, "this job can use no GPU; check visible, mask and /v1/status");
    }
    try {
      return new RankPlan(
          snapshot,
          export,
          usable,
          hierarchy,
          ranks,
          query.text("cpus").map(CpuSet::parse).orElse(export.host().cpus()));
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, "cpus: " + e.getMessage());
    }
  }

  /** An SR-IOV function gives way to its card, and an integrated GPU to any discrete one. */
  private static List<Target> usable(Snapshot snapshot, Per per, Predicate<Target> allowed) {
    List<Target> targets =
        snapshot.devices().stream()
            .filter(device -> device.facts().up())
            .map(Target::of)
            .filter(card -> snapshot.numbering().mask(card, Hierarchy.COMPOSITE).isPresent())
            .flatMap(
                card ->
                    per == Per.TILE && !card.tiles().isEmpty()
                        ? card.tiles().stream()
                        : Stream.of(card))
            .filter(allowed)
            .toList();
    Set<String> devices =
        targets.stream().map(target -> target.device().id()).collect(Collectors.toSet());
    boolean anyDiscrete =
        targets.stream().anyMatch(target -> !target.device().identity().integrated());
    return targets.stream()
        .filter(
            target ->
                snapshot
                    .cardOf(target.device())
                    .filter(card -> devices.contains(card.id()))
                    .isEmpty())
        .filter(target -> !anyDiscrete || !target.device().identity().integrated())
        .toList();
  }

  private static Export export(Snapshot snapshot) {
    if (snapshot.export() == null) {
      throw new Refusal(
          503,
          snapshot.problems().stream()
              .filter(problem -> problem.code().equals(Snapshot.NO_HOST))
              .map(Problem::detail)
              .collect(joining()));
    }
    return snapshot.export();
  }
}
