package org.zesd.internal.server.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.NodeTopology;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.TestNodes;
import org.zesd.topology.Host;
import org.zesd.topology.Placement;

class LaunchesTest {
  private final Launches launches = new Launches();

  @Test
  void anotherUsersLaunchesDoNotSplitOneThatGathers() throws Exception {
    Snapshot cards = TestNodes.ofCards(6);
    Path host =
        Path.of(
            System.getProperty("zesd.checkout"), "l0-bindings/src/main/simulator/nodes/aurora.xml");
    NodeTopology node =
        new NodeTopology(
            Host.parse(Files.readAllBytes(host)),
            new NodeTopology.Inputs(
                DeviceSnapshot.factsOf(cards.devices()),
                cards.numbering(),
                List.of(),
                true,
                false));
    List<Target> tiles =
        Target.all(cards.devices()).stream().filter(target -> target.part().onTile()).toList();
    RankResources own = RankResources.of(tiles, node.host().cpus(), false);
    List<CompletableFuture<Map<Integer, Placement>>> plans = new ArrayList<>();
    for (int rank = 0; rank < 12; rank++) {
      plans.add(launches.join(OptionalLong.of(1), "job", node, rank, 12, own, true));
      for (int other = 0; other < 50; other++) {
        var unused =
            launches.join(
                OptionalLong.of(2), rank + " " + other, node, 0, Planner.MAX_RANKS, own, true);
      }
    }
    assertThat(plans).allMatch(CompletableFuture::isDone);
    assertThat(plans.get(0).get().values()).map(Placement::id).hasSize(12).doesNotHaveDuplicates();
  }
}
