package org.zesd.internal.model.readings;

import static org.zesd.internal.model.readings.Declaration.counter;
import static org.zesd.internal.model.readings.Declaration.flag;
import static org.zesd.internal.model.readings.Declaration.gauge;
import static org.zesd.internal.model.readings.Declaration.set;
import static org.zesd.internal.model.readings.Declaration.state;
import static org.zesd.internal.model.readings.Declaration.text;

import java.util.List;

/**
 * Every reading, declared once. JSON, the metrics and their reference page follow this list. Unless
 * it says otherwise, a reading is of the card alone, and is a metric under {@code --metrics full}.
 */
public enum Reading {
  ENERGY(
      Domain.POWER,
      counter("energy_joules", "Energy used since the count began. Safe to sum.")
          .basic()
          .tiled()
          .otlp("hw.energy", "J")),
  UNMEASURED(
      Domain.POWER,
      counter("energy_unmeasured_seconds", "Time whose energy is missing from that count.")
          .tiled()
          .basic()),
  POWER_DRAW(
      Domain.POWER,
      gauge("power_watts", "Mean power over the last sampling period. Safe to sum.")
          .basic()
          .tiled()
          .otlp("hw.power", "W")),
  ENERGY_SOURCE(
      Domain.POWER,
      text("energy_source", "The power domain that the total comes from, or tiles.").rest()),
  DOMAIN_ENERGY(
      Domain.POWER,
      counter("energy_joules", "Energy of one power domain. Domains overlap: never sum them.")
          .in(Group.POWER_DOMAINS, "domain_energy_joules")),
  DOMAIN_POWER(
      Domain.POWER,
      gauge("power_watts", "Power of one power domain. Domains overlap: never sum them.")
          .in(Group.POWER_DOMAINS, "domain_power_watts")),
  RAW_ENERGY(
      Domain.POWER,
      gauge("raw_energy_joules", "The driver's own counter, which can wrap, reset or jump.")
          .in(Group.POWER_DOMAINS, "domain_raw_energy_joules")),
  RAW_ENERGY_TIME(
      Domain.POWER,
      gauge("raw_energy_seconds", "The driver's timestamp of its counter.")
          .in(Group.POWER_DOMAINS)
          .internal()),
  ENERGY_STEP(
      Domain.POWER,
      gauge("energy_step_seconds", "How old the counter's value can be when it is read.")
          .internal()),
  POWER_LIMIT(
      Domain.LIMITS,
      gauge("power_limit_watts", "The lower of the card's sustained and burst power limits.")
          .basic()
          .otlp("hw.power.limit", "W")),
  DOMAIN_LIMIT(
      Domain.LIMITS,
      gauge("limit_watts", "One power limit of one domain.")
          .in(Group.POWER_LIMITS, "domain_power_limit_watts")),

  MEMORY_USED(
      Domain.MEMORY,
      gauge("memory_used_bytes", "Device memory in use.")
          .basic()
          .tiled()
          .otlp("hw.gpu.memory.usage", "By")),
  MEMORY_FREE(Domain.MEMORY, gauge("memory_free_bytes", "Device memory that is free.").tiled()),
  MEMORY_SIZE(
      Domain.MEMORY,
      gauge("memory_size_bytes", "Device memory that can be allocated: used plus free.")
          .basic()
          .tiled()
          .otlp("hw.gpu.memory.limit", "By")),
  MEMORY_HEALTH(
      Domain.MEMORY_HEALTH,
      state(
              "memory_health",
              "State of the worst memory module.",
              "ok",
              "degraded",
              "critical",
              "replace")
          .tiled()),
  MEMORY_READ(
      Domain.MEMORY_TRAFFIC,
      counter("memory_read_bytes", "Bytes read from device memory.").tiled()),
  MEMORY_WRITTEN(
      Domain.MEMORY_TRAFFIC,
      counter("memory_written_bytes", "Bytes written to device memory.").tiled()),
  MEMORY_TRAFFIC(
      Domain.MEMORY_TRAFFIC,
      gauge("memory_traffic_bytes_per_second", "Reads plus writes over the last five periods.")
          .tiled()),
  MEMORY_BANDWIDTH(
      Domain.MEMORY_TRAFFIC,
      gauge("memory_bandwidth_bytes_per_second", "The most traffic that device memory can carry.")
          .tiled()),
  MEMORY_PHYSICAL(
      Domain.MEMORY, gauge("memory_bytes", "Device memory that is fitted.").internal().tiled()),
  MEMORY_TYPE(Domain.MEMORY, text("memory_type", "The kind of device memory.").internal().tiled()),

  UTILIZATION(
      Domain.ENGINES,
      gauge(
              "utilization_ratio",
              "Busy share of the busiest engine; for a card, the mean of its tiles.")
          .basic()
          .tiled()
          .otlp("hw.gpu.utilization", "1", "hw.gpu.task", "general")),
  MEDIA_UTILIZATION(
      Domain.ENGINES,
      gauge("media_utilization_ratio", "Busy share of the busiest video engine.").basic()),
  ENGINE_UTILIZATION(
      Domain.ENGINES,
      gauge("utilization_ratio", "Mean busy share of one group of engines.")
          .in(Group.ENGINES, "engine_utilization_ratio")),
  ENGINES_KEEP_AWAKE(
      Domain.ENGINES,
      flag("engines_keep_awake", "Whether the probe's engine counters keep the card awake.")
          .internal()),

  FREQUENCY(
      Domain.FREQUENCY,
      gauge("frequency_hertz", "The GPU clock; for a card, the mean of its tiles.")
          .tiled()
          .basic()
          .otlp("hw.frequency", "Hz")),
  THROTTLED(
      Domain.FREQUENCY,
      flag("throttled", "Whether power, current or heat holds a clock down.").tiled().basic()),
  CLOCK_ACTUAL(
      Domain.FREQUENCY,
      gauge("frequency_hertz", "What one clock runs at.")
          .in(Group.FREQUENCIES, "clock_frequency_hertz")),
  CLOCK_REQUESTED(
      Domain.FREQUENCY,
      gauge("requested_hertz", "What the kernel driver asks of one clock.")
          .in(Group.FREQUENCIES, "clock_requested_hertz")),
  CLOCK_MIN(
      Domain.CLOCK_LIMITS,
      gauge("min_hertz", "The lower limit that is set for one clock.")
          .in(Group.FREQUENCIES, "clock_min_hertz")),
  CLOCK_MAX(
      Domain.CLOCK_LIMITS,
      gauge("max_hertz", "The upper limit that is set for one clock.")
          .in(Group.FREQUENCIES, "clock_max_hertz")),
  CLOCK_THROTTLE(
      Domain.FREQUENCY,
      set(
              "throttle_reasons",
              "What holds one clock down.",
              "average_power",
              "burst_power",
              "current",
              "thermal",
              "power_supply",
              "software_range",
              "hardware_range",
              "voltage",
              "power")
          .in(Group.FREQUENCIES, "clock_throttled")),

  TEMPERATURE(
      Domain.TEMPERATURE,
      gauge("temperature_celsius", "The hottest of the GPU and memory sensors.")
          .tiled()
          .basic()
          .otlp("hw.temperature", "Cel")),
  SENSOR_TEMPERATURE(
      Domain.TEMPERATURE,
      gauge("temperature_celsius", "One temperature sensor.")
          .in(Group.TEMPERATURES, "sensor_temperature_celsius")),
  SENSOR_CRITICAL(
      Domain.TEMPERATURE,
      gauge("critical_celsius", "What the card itself calls critical for that sensor.")
          .in(Group.TEMPERATURES)
          .internal()),
  FAN(Domain.FANS, gauge("fan_rpm", "Revolutions a minute of the fastest fan.").basic()),
  FAN_SPEED(
      Domain.FANS,
      gauge("speed_rpm", "Revolutions a minute of one fan.").in(Group.FANS, "fan_speed_rpm")),

  PCIE_STATUS(
      Domain.PCIE,
      state(
          "pcie_status", "State of the PCIe link.", "good", "quality_issues", "stability_issues")),
  PCIE_GENERATION(
      Domain.PCIE,
      gauge("pcie_generation", "The PCIe generation in use, which falls when the card is idle.")),
  PCIE_LANES(Domain.PCIE, gauge("pcie_lanes", "PCIe lanes in use.").basic()),
  PCIE_BEST_GENERATION(
      Domain.PCIE,
      gauge("pcie_best_generation", "The PCIe generation that both the card and its slot can do.")),
  PCIE_BEST_LANES(
      Domain.PCIE,
      gauge("pcie_best_lanes", "The PCIe lanes that both the card and its slot have.")),
  PCIE_BAR(
      Domain.PCIE, gauge("pcie_bar_bytes", "How much of the card's memory the host can address.")),
  PCIE_BANDWIDTH(
      Domain.PCIE,
      gauge(
          "pcie_bandwidth_bytes_per_second",
          "What the PCIe link can carry now, in each direction.")),
  PCIE_RECEIVED(
      Domain.PCIE,
      counter("pcie_receive_bytes", "Bytes received over PCIe.")
          .otlp("hw.gpu.io", "By", "network.io.direction", "receive")),
  PCIE_SENT(
      Domain.PCIE,
      counter("pcie_transmit_bytes", "Bytes sent over PCIe.")
          .otlp("hw.gpu.io", "By", "network.io.direction", "transmit")),
  PCIE_TRAFFIC(
      Domain.PCIE,
      gauge(
          "pcie_traffic_bytes_per_second",
          "PCIe traffic both ways, between its last two readings.")),

  PORTS_FAILED(
      Domain.FABRIC, gauge("fabric_failed_ports", "Fabric ports whose link has failed.").basic()),
  PORTS_DEGRADED(
      Domain.FABRIC,
      gauge("fabric_degraded_ports", "Fabric ports whose link is degraded.").basic()),
  PORT_STATUS(
      Domain.FABRIC,
      state("status", "State of a fabric port.", "healthy", "degraded", "failed", "disabled")
          .in(Group.FABRIC_PORTS, "fabric_port_status")),
  PORT_VERDICT(
      Domain.FABRIC,
      text("verdict", "What a port counts as, where its past says more than its state.")
          .in(Group.FABRIC_PORTS)
          .internal()),
  PORT_LANES(
      Domain.FABRIC, gauge("lanes", "Lanes in use on a fabric port.").in(Group.FABRIC_PORTS)),
  PORT_BANDWIDTH(
      Domain.FABRIC,
      gauge("bandwidth_bytes_per_second", "What a fabric port can carry in each direction.")
          .in(Group.FABRIC_PORTS, "fabric_port_bandwidth_bytes_per_second")),
  PORT_RECEIVED(
      Domain.FABRIC_TRAFFIC,
      counter("receive_bytes", "Bytes received by a fabric port.")
          .in(Group.FABRIC_PORTS, "fabric_receive_bytes")),
  PORT_SENT(
      Domain.FABRIC_TRAFFIC,
      counter("transmit_bytes", "Bytes sent by a fabric port.")
          .in(Group.FABRIC_PORTS, "fabric_transmit_bytes")),
  PORT_ID(
      Domain.FABRIC,
      text("fabric_id", "The port's id in the fabric.").in(Group.FABRIC_PORTS).internal()),
  PORT_MODEL(Domain.FABRIC, text("model", "The kind of port.").in(Group.FABRIC_PORTS).internal()),
  PORT_PEER_ID(
      Domain.FABRIC,
      text("peer_fabric_id", "The id of the port at the other end.")
          .in(Group.FABRIC_PORTS)
          .internal()),
  PORT_FAILURES(
      Domain.FABRIC_ERRORS,
      counter("link_failures", "Times that a fabric port's link has failed.")
          .in(Group.FABRIC_PORTS, "fabric_link_failures")),
  PORT_DEGRADES(
      Domain.FABRIC_ERRORS,
      counter("link_degrades", "Times that a fabric port's link has degraded.")
          .in(Group.FABRIC_PORTS, "fabric_link_degrades")),
  PORT_FIRMWARE_ERRORS(
      Domain.FABRIC_ERRORS,
      counter(
              "firmware_errors",
              "Errors in, or in reaching, a tile's fabric firmware. On its first port only.")
          .in(Group.FABRIC_PORTS, "fabric_firmware_errors")),

  CORRECTABLE_ERRORS(
      Domain.RAS,
      counter("ras_correctable_errors", "Hardware errors that were corrected.")
          .tiled()
          .basic()
          .otlp("hw.errors", "{error}", "error.type", "corrected")),
  UNCORRECTABLE_ERRORS(
      Domain.RAS,
      counter("ras_uncorrectable_errors", "Hardware errors that were not corrected.")
          .tiled()
          .basic()
          .otlp("hw.errors", "{error}", "error.type", "uncorrected")),
  ENGINE_RESETS(
      Domain.RAS,
      counter(
              "ras_engine_resets",
              "Engine resets, as after a kernel that hangs. No hardware error.")
          .tiled()),
  PROGRAMMING_ERRORS(
      Domain.RAS,
      counter(
              "ras_programming_errors",
              "Exceptions that programs raised on the GPU. No hardware error.")
          .tiled()),
  DRIVER_ERRORS(
      Domain.RAS,
      counter("ras_driver_errors", "Errors in the kernel driver. No hardware error.").tiled()),
  RAS_ERRORS(
      Domain.RAS,
      counter("errors", "Errors of one severity and category.").in(Group.RAS, "ras_errors")),
  UNCORRECTABLE_LATELY(
      Domain.RAS,
      gauge("uncorrectable_lately", "1 if there was an uncorrectable error in the last hour.")
          .internal()),
  CORRECTABLE_LATELY(
      Domain.RAS, gauge("correctable_lately", "Errors corrected in the last hour.").internal()),
  RAS_SET_WHOLE(
      Domain.RAS,
      flag("whole", "Whether every category of one severity answered.").in(Group.RAS).internal()),
  ECC_ENABLED(Domain.ECC, flag("ecc_enabled", "Whether device memory corrects errors.").basic()),
  ECC_PENDING(Domain.ECC, flag("ecc_enabled_after_reset", "Whether it will after the next reset.")),
  FIRMWARE_VERSION(
      Domain.FIRMWARE,
      text("version", "The version of one firmware.").in(Group.FIRMWARE, "firmware").basic()),
  RESET_REQUIRED(Domain.STATE, flag("reset_required", "Whether the device needs a reset.")),
  SURVIVABILITY(
      Domain.STATE,
      flag("survivability_mode", "Whether the firmware has failed and waits to be flashed.")),

  NEEDS_NEWER_LOADER(
      Domain.STATE,
      flag("needs_newer_loader", "Whether only the loader's age keeps it from being read.")
          .internal()),
  PROCESS_COUNT(Domain.PROCESSES, gauge("processes", "Processes that have the device open.")),
  PROCESS_MEMORY(
      Domain.PROCESSES,
      gauge("driver_reported_memory_bytes", "Device memory of one process.")
          .in(Group.PROCESSES)
          .internal()),
  PROCESS_UTILIZATION(
      Domain.PROCESSES,
      gauge("utilization_ratio", "Its share of its busiest class of engines.")
          .in(Group.PROCESSES)
          .internal()),
  PROCESS_COMPUTE(
      Domain.PROCESSES,
      gauge("compute_utilization_ratio", "Of the compute and render engines.")
          .in(Group.PROCESSES)
          .internal()),
  PROCESS_MEDIA(
      Domain.PROCESSES,
      gauge("media_utilization_ratio", "Of the video engines.").in(Group.PROCESSES).internal()),
  PROCESS_JOB(
      Domain.PROCESSES,
      text("job", "What its cgroup calls its job.").in(Group.PROCESSES).internal()),
  PROCESS_CONTAINER(
      Domain.PROCESSES,
      text("container", "Its pod, container or service.").in(Group.PROCESSES).internal()),
  PROCESS_ARGUMENTS(
      Domain.PROCESSES,
      text("arguments", "Its command line, with NUL after each word.")
          .in(Group.PROCESSES)
          .internal()),
  PROCESS_SECONDS(
      Domain.PROCESSES, gauge("process_seconds", "The time that their loads are of.").internal()),
  PROCESSES_UTILIZATION(
      Domain.PROCESSES,
      gauge("processes_utilization_ratio", "The load of all, if all are seen.").internal());

  public static final List<Reading> ALL = List.of(values());

  private final Domain domain;

  @SuppressWarnings("ImmutableEnumChecker") // A record of immutable parts.
  private final Declaration declaration;

  Reading(Domain domain, Declaration declaration) {
    this.domain = domain;
    this.declaration = declaration;
  }

  /** Whether that field of a card rests until somebody asks for it. */
  public static boolean isDetail(String field) {
    return ALL.stream()
        .anyMatch(
            reading -> reading.domain.isDetail() && reading.declaration.field().equals(field));
  }

  public Domain domain() {
    return domain;
  }

  public Declaration declaration() {
    return declaration;
  }
}
