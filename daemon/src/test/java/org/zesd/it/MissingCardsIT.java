package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Closeable;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Cards that are on the bus, and that Intel's driver does not list. */
class MissingCardsIT extends Scenario {
  private Rig rig;
  private Zesd zesd;

  @BeforeEach
  void threeCards() {
    rig = Rig.with(folder, "b580", "b580", "a770");
    zesd = zesd("--disable", "core").under(rig.wrapper());
  }

  private void assertTheSecondIsMissing() {
    assertThat(column(zesd.devices(), "bdf"))
        .containsExactly(Rig.address(0), Rig.address(1), Rig.address(2));
    assertThat(column(zesd.devices(), "up")).containsExactly("true", "false", "true");
    assertThat(zesd.problems()).containsExactly("device_missing");
    assertThat(zesd.status().at("/problems/0/device").asText()).isEqualTo("ze1");
    assertThat(zesd.scrape().values("ze_device_up", "device=ze1")).containsExactly(0.0);
    Run.Result health = zesd.client("health").finish();
    assertThat(health.exitCode()).isEqualTo(1);
    assertThat(health.out()).contains("the GPU at " + Rig.address(1));
  }

  @Test
  void anUnboundCardKeepsItsNameAndItsTotalAcrossRestarts() throws IOException {
    zesd.start();
    rig.setEnergy(1, 133_456_790);
    zesd.awaitReading("ze1", "energy_joules", "10");
    zesd.close();

    Closeable unbound = rig.unbind(1);
    zesd.start();
    assertTheSecondIsMissing();

    unbound.close();
    zesd.awaitReading("ze1", "energy_joules", "10");
    assertThat(zesd.client("health").finish().exitCode()).isZero();
  }

  @Test
  void aCardThatFailsEveryCallIsMissingUntilItAnswers() throws IOException {
    Rig.set(rig.renderNode(1), "ioctl_errno", 5);
    zesd.start();
    assertTheSecondIsMissing();

    Rig.set(rig.renderNode(1), "ioctl_errno", 0);
    eventually(() -> assertThat(zesd.problems()).isEmpty());
    assertThat(zesd.json("/v1/devices/ze1").get("model").asText()).contains("B580");
  }

  @Test
  void theCardsAreNamedEvenIfTheDriverListsNone() throws IOException {
    for (int card = 0; card < 3; card++) {
      Rig.set(rig.renderNode(card), "ioctl_errno", 5);
    }

    Run.Result health = zesd.start().client("health").finish();

    assertThat(health.exitCode()).isEqualTo(1);
    assertThat(health.out()).contains(Rig.address(0), Rig.address(2));
  }

  @Test
  void aCardHiddenFromAContainerOrGivenToAVirtualMachineIsNoFault() throws IOException {
    rig.hide(rig.renderNode(0));
    zesd.start();
    assertThat(column(zesd.devices(), "bdf")).containsExactly(Rig.address(1), Rig.address(2));

    rig.bindToVfio(1);

    eventually(() -> assertThat(column(zesd.devices(), "id")).containsExactly("ze1"));
    assertThat(zesd.problems()).isEmpty();
    assertThat(zesd.client("health").finish().exitCode()).isZero();
    zesd.close();
    assertThat(zesd.start().problems()).isEmpty();
  }
}
