package org.zesd.internal.server.pods;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.protobuf.CodedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class KnownPodsTest {
  private static final long SECOND = 1_000_000_000;

  private final KnownPods known = new KnownPods();

  /** Each of {@code held} is a pod and its card. The node has {@code pods} in all. */
  private Set<String> at(long second, boolean hasReconnected, int pods, String... held) {
    SortedSet<PodList.Allocation> allocations = new TreeSet<>();
    for (String pair : held) {
      allocations.add(
          new PodList.Allocation(pair.split(" ", -1)[0], "main", pair.split(" ", -1)[1]));
    }
    known.update(new PodList(pods, allocations), hasReconnected, second * SECOND);
    return known.pods().stream()
        .filter(pod -> !pod.hasEnded())
        .map(KnownPods.Entry::pod)
        .collect(Collectors.toSet());
  }

  @Test
  void aKubeletThatListsNoneOrSomeAfterItsStartEndsNoPod() {
    at(100, true, 2, "a/x card0", "a/y card1");

    assertThat(at(200, true, 0)).hasSize(2);
    assertThat(at(210, false, 1, "a/x card0")).hasSize(2);
    assertThat(at(235, false, 0)).hasSize(2);
    assertThat(known.vouchedNanos()).isEqualTo(100 * SECOND);
    assertThat(at(236, false, 1, "a/x card0")).containsExactly("a/x");
    // Nobody saw the other one end.
    assertThat(known.pods()).map(KnownPods.Entry::startNanos).containsExactly(100 * SECOND);
    assertThat(at(270, false, 0)).isEmpty();
    at(900, false, 0);
    assertThat(known.pods()).isEmpty();
  }

  @Test
  void aNameOnAnotherCardIsANewPodAndTheRosterOutlastsARestart() {
    at(100, true, 1, "a/x card0");
    at(200, false, 1, "a/x card1");
    KnownPods restored = new KnownPods();
    restored.restore(known.toLines());

    assertThat(restored.pods()).isEqualTo(known.pods());
    assertThat(restored.pods().get(0).startNanos()).isEqualTo(200 * SECOND);
  }

  @Test
  void aPodsEndsAreKnownOnlyBetweenListsThatFollowEachOther() {
    at(100, true, 1, "a/old card0");
    at(102, false, 2, "a/old card0", "a/x card1");
    at(104, false, 2, "a/old card0", "a/x card2");
    at(150, false, 3, "a/old card0", "a/x card2", "a/y card3");
    assertThat(known.pods())
        .map(KnownPods.Entry::beganUnseen)
        .containsExactly(true, false, false, true);
    assertThat(known.pods().get(1).absence())
        .isEqualTo(new KnownPods.Absence(104 * SECOND, true, true));
  }

  @Test
  void aRealKubeletsReplyIsRead() throws IOException {
    Path real = Path.of(System.getProperty("zesd.checkout"), "../shared/kubelet-rig/list-1.34.bin");
    assumeTrue(Files.exists(real), "needs " + real);

    PodList list = PodList.parse(CodedInputStream.newInstance(Files.readAllBytes(real)));

    assertThat(list.allocations())
        .map(PodList.Allocation::device)
        .contains("0000:18:00.0")
        .allMatch(id -> id.matches("card[0-9]|0000:..:00\\.0"));
  }
}
