package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each real loader ends in the right init mode, with the same devices. */
class InitModeIT extends Scenario {
  @ParameterizedTest(name = "{0}, zesInit {1}, ZES_ENABLE_SYSMAN {2}: {3}")
  @CsvSource({
    "loader-1.8,  none,                , legacy, no zesInit",
    "loader-1.8,  UNSUPPORTED_FEATURE, , legacy, no zesInit",
    "loader-1.8,  crash,               , legacy, no zesInit",
    "loader-1.8,  none,               0, legacy, no zesInit",
    "loader-1.8,  none,               1, legacy, no zesInit",
    "loader-1.20, none,                , zes,    ok",
    "loader-1.20, UNSUPPORTED_FEATURE, , legacy, zesInit answered UN",
    "loader-1.20, crash,               , legacy, the probe crashed",
    "loader-1.20, none,               0, zes,    ok",
    "loader-1.20, none,               1, zes,    ok",
    "loader-1.20, UNSUPPORTED_FEATURE, 0, legacy, zesInit answered UN",
    "loader-1.32, none,                , zes,    ok",
    "loader-1.32, UNSUPPORTED_FEATURE, , legacy, zesInit answered UN",
    "loader-1.32, crash,               , legacy, the probe crashed",
    "loader-1.32, none,               0, zes,    ok",
    "loader-1.32, none,               1, zes,    ok",
    "loader-1.32, UNSUPPORTED_FEATURE, 0, legacy, zesInit answered UN",
  })
  void findsTheSameDevices(
      String loader, String zesInit, String inherited, String mode, String firstAnswer) {
    NodeFile node = node("aurora", "[faults]", "zesInit = " + zesInit);
    Zesd zesd = zesd("--simulate", node.path().toString()).under(stack(loader));
    // A job's environment must not hide or split the node's cards.
    zesd.env("ZE_AFFINITY_MASK", "1").env("ZE_FLAT_DEVICE_HIERARCHY", "FLAT");
    if (inherited != null) {
      zesd.env("ZES_ENABLE_SYSMAN", inherited);
    }
    JsonNode status = zesd.start().status();

    assertThat(status.get("init_mode").asText()).isEqualTo(mode);
    assertThat(status.at("/init_attempts/0/answer").asText()).contains(firstAnswer);
    assertThat(status.get("simulated").asBoolean()).isTrue();
    assertThat(status.get("problems")).isEmpty();
    JsonNode devices = zesd.devices();
    assertThat(column(devices, "bdf")).isEqualTo(AURORA);
    assertThat(column(devices, "id")).containsExactly("ze0", "ze1", "ze2", "ze3", "ze4", "ze5");
    assertThat(column(devices, "memory_bytes")).containsOnly("137405399040");
    assertThat(column(devices.at("/0/tiles"), "uuid"))
        .containsExactly(
            "3f026af3-49c3-67ad-0000-000000000001", "3f026af3-49c3-67ad-0000-000000000002");
  }

  @Test
  void aModeCountsOnlyOnceADeviceHasAnswered() {
    Zesd zesd =
        simulate(node("aurora", "[faults]", "zesDeviceGetProperties = UNINITIALIZED")).start();

    assertThat(zesd.status().get("init_mode").asText()).isEqualTo("none");
    assertThat(column(zesd.status().get("init_attempts"), "answer"))
        .containsExactly(
            "zesDeviceGetProperties answered UNINITIALIZED",
            "zesDeviceGetProperties answered UNINITIALIZED");
  }

  @Test
  void aNamedModeHasNoFallback() {
    Zesd zesd = simulate(node("aurora", "[faults]", "zesInit = crash"), "--init", "zes").start();

    assertThat(column(zesd.status().get("init_attempts"), "mode")).containsExactly("zes");
    assertThat(zesd.devices()).isEmpty();
  }

  @Test
  void initIsTriedAgainUntilItWorks() {
    NodeFile node = node("aurora", "[faults]", "zesInit = UNINITIALIZED", "zeInit = UNINITIALIZED");
    Zesd zesd = simulate(node).start();
    assertThat(zesd.devices()).isEmpty();

    node.set();

    eventually(() -> assertThat(zesd.devices()).hasSize(6));
    assertThat(zesd.problems()).isEmpty();
  }
}
