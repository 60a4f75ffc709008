package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * An error, a hang and a segfault on one device of six. The hang and the segfault wait out real
 * time limits, so they are tried in one call of each lane, and {@code SupervisionTest} has the
 * rest. {@code -Dzesd.exhaustive} covers every call.
 */
@Order(Scenario.EARLY)
class DriverFaultsIT extends Scenario {
  private static final String VICTIM = "0000:42:00.0";
  private static final List<String> OTHERS = List.of("ze0", "ze2", "ze3", "ze4", "ze5");

  /** A call of each domain, and the reading that depends on it. */
  private static final List<String> ONE_PER_DOMAIN =
      List.of(
          "zesPowerGetEnergyCounter energy_joules",
          "zesMemoryGetState memory_used_bytes",
          "zesEngineGetActivity utilization_ratio",
          "zesFrequencyGetState frequency_hertz",
          "zesTemperatureGetState temperature_celsius",
          "zesFanGetState fans/0/speed_rpm",
          "zesDevicePciGetStats pcie_receive_bytes",
          "zesFabricPortGetState fabric_failed_ports",
          "zesDeviceProcessesGetState processes",
          "zesPowerGetLimitsExt power_limit_watts",
          "zesDeviceGetState reset_required",
          "zesFabricPortGetFabricErrorCounters tiles/0/fabric_ports/0/link_failures",
          "zesRasGetState ras_correctable_errors",
          "zesDeviceGetEccState ecc_enabled",
          "zesFirmwareGetProperties firmware/0/version");

  private static final List<String> THE_REST =
      List.of(
          "zesMemoryGetBandwidth memory_read_bytes",
          "zesFrequencyGetRange tiles/0/frequencies/0/max_hertz",
          "zesDevicePciGetState pcie_status",
          "zesFabricPortGetThroughput tiles/0/fabric_ports/0/receive_bytes",
          "zesDeviceEnumFirmwares firmware/0/version");

  /** Each group shares a daemon. A hang and a segfault end it, so they come last. */
  static Stream<List<String>> groupsOfCalls() {
    if (EXHAUSTIVE) {
      return Stream.concat(ONE_PER_DOMAIN.stream(), THE_REST.stream()).map(List::of);
    }
    return Stream.of(
        calls("PciGetStats|FanGet"),
        calls("Memory|Engine|Frequency|Temperature|PowerGetEnergy"),
        calls("Processes|Limits|DeviceGetState|FabricPortGetState"),
        calls("ErrorCounters|Ecc|Firmware|Ras"));
  }

  private static List<String> calls(String pattern) {
    return Stream.of(pattern.split("\\|", -1))
        .flatMap(part -> ONE_PER_DOMAIN.stream().filter(call -> call.contains(part)))
        .toList();
  }

  @Test
  void theGroupsCoverEveryDomain() {
    assertThat(groupsOfCalls().flatMap(List::stream)).containsAll(ONE_PER_DOMAIN);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("groupsOfCalls")
  void aFaultCostsOneDeviceAndNoRequest(List<String> calls) {
    String call = calls.get(calls.size() - 1).split(" ", -1)[0];
    // Only Arc cards have fans and PCIe counters.
    String card =
        call.matches(".*(Fan|PciGetStats).*")
            ? "[device " + VICTIM + "]\ndevice_id = 0xe20b\nkernel_driver = xe"
            : "";
    NodeFile node =
        new NodeFile(folder.resolve("test.node"), "include = aurora\nhost = none\n" + card).set();
    Zesd zesd = simulate(node, "--interval", "200ms").start();
    closeLater(new Requests(zesd));
    calls.stream()
        .map(pair -> pair.split(" ", -1))
        .forEach(pair -> assertAnErrorIsContained(zesd, node, pair[0], pair[1]));
    if (!EXHAUSTIVE && !call.matches("zes(PowerGetEnergyCounter|FabricPortGetState|RasGetState)")) {
      return;
    }
    inject(zesd, node, call, "hang");
    if (call.matches(".*(Fabric|DeviceGetState|Ras|Ecc|Firmware).*")) {
      // These have lanes of their own.
      zesd.letSamplesPass(15);
      eventually(() -> assertThat(zesd.number("ze1", "power_watts")).isPositive());
      assertThat(zesd.status().get("probe_restarts").asInt()).isZero();
    } else {
      zesd.awaitReading("ze1", "power_watts", "stale");
    }
    assertOthersAreFresh(zesd, Duration.ofSeconds(5));

    node.set("[faults]", call + " " + VICTIM + " = crash");
    rediscoverIfSlow(zesd, call);
    eventually(() -> assertThat(zesd.status().get("probe_restarts").asInt()).isPositive());
    before(
        Duration.ofSeconds(10),
        () -> assertThat(zesd.problems()).containsExactly("call_set_aside"));
    assertOthersAreFresh(zesd, Duration.ofSeconds(5));
    eventually(
        () ->
            assertThat(
                    zesd.number(
                        "ze1", call.contains("Memory") ? "frequency_hertz" : "memory_used_bytes"))
                .isPositive());
    assertThat(zesd.status().at("/problems/0/device").asText()).isEqualTo("ze1");
  }

  /** A card takes 1.5 s. One after another, each would be read only in every fifth period. */
  @Test
  void slowCardsAreReadSideBySide() {
    Zesd zesd =
        simulate(node("aurora", "[faults]", "zesPowerGetEnergyCounter = slow"), "--interval", "2s")
            .start();

    eventually(() -> assertThat(zesd.scrape().values("ze_power_watts")).hasSize(6));
    zesd.letSamplesPass(4);

    assertThat(zesd.scrape().values("ze_device_stale")).hasSize(6).containsOnly(0.0);
  }

  private static void assertAnErrorIsContained(
      Zesd zesd, NodeFile node, String call, String field) {
    Supplier<JsonNode> value = () -> zesd.telemetry("ze1").at("/" + field);
    // Like Intel's driver, the simulator never knows the PCIe status, so only its reason can
    // change.
    BooleanSupplier answers =
        () ->
            field.equals("pcie_status")
                ? zesd.reading("ze1", field).equals("unsupported")
                : value.get().isValueNode() && !value.get().isNull();
    eventually(() -> assertThat(answers.getAsBoolean()).as(field).isTrue());

    inject(zesd, node, call, "UNKNOWN");
    eventually(() -> assertThat(answers.getAsBoolean()).as(field).isFalse());
    assertOthersAreFresh(zesd, Duration.ofSeconds(5));
  }

  private static void inject(Zesd zesd, NodeFile node, String call, String action) {
    node.set("[faults]", call + " " + VICTIM + " = " + action);
    rediscoverIfSlow(zesd, call);
  }

  /** A new probe reads everything at once, which saves waiting for a rare domain's turn. */
  private static void rediscoverIfSlow(Zesd zesd, String call) {
    if (call.matches(".*(ErrorCounters|Ras|Ecc|Firmware).*")) {
      zesd.signal("HUP");
    }
  }

  private static void assertOthersAreFresh(Zesd zesd, Duration limit) {
    Instant since = Instant.now();
    before(
        limit,
        () ->
            OTHERS.forEach(
                id -> {
                  JsonNode device = zesd.telemetry(id);
                  assertThat(Instant.parse(device.get("sampled_at").asText())).isAfter(since);
                  assertThat(device.get("memory_used_bytes").isNumber()).isTrue();
                }));
  }
}
