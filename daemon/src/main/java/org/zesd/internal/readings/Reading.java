package org.zesd.internal.readings;

import static org.zesd.internal.readings.Declaration.counter;
import static org.zesd.internal.readings.Declaration.gauge;
import static org.zesd.internal.readings.Declaration.state;
import static org.zesd.internal.readings.Declaration.text;
import static org.zesd.internal.readings.Domain.FABRIC;
import static org.zesd.internal.readings.Domain.MEMORY;
import static org.zesd.internal.readings.Domain.POWER;
import static org.zesd.internal.readings.Group.FABRIC_PORTS;
import static org.zesd.internal.readings.Group.POWER_DOMAINS;

import java.util.List;

/** Every reading, declared once. JSON and the metrics follow this list. */
public enum Reading {
  ENERGY(
      POWER,
      counter("energy_joules", "Energy used in this epoch. Safe to sum.").alsoOnTiles().basic()),
  POWER_DRAW(
      POWER,
      gauge("power_watts", "Mean power over the last sampling period. Safe to sum.")
          .alsoOnTiles()
          .basic()),
  ENERGY_SOURCE(
      POWER, text("energy_source", "The power domain that the total comes from, or tiles.")),
  DOMAIN_ENERGY(
      POWER,
      counter("energy_joules", "Energy of one power domain. Domains overlap: never sum them.")
          .in(POWER_DOMAINS)
          .full("domain_energy_joules")),
  DOMAIN_POWER(
      POWER,
      gauge("power_watts", "Power of one power domain. Domains overlap: never sum them.")
          .in(POWER_DOMAINS)
          .full("domain_power_watts")),
  RAW_ENERGY(
      POWER,
      gauge("raw_energy_joules", "The driver's own counter, which can wrap, reset or jump.")
          .in(POWER_DOMAINS)
          .full("domain_raw_energy_joules")),
  RAW_ENERGY_TIME(
      POWER,
      gauge("raw_energy_seconds", "The driver's timestamp of its counter.")
          .in(POWER_DOMAINS)
          .internal()),

  MEMORY_USED(MEMORY, gauge("memory_used_bytes", "Device memory in use.").alsoOnTiles().basic()),
  MEMORY_FREE(MEMORY, gauge("memory_free_bytes", "Device memory that is free.").alsoOnTiles()),
  MEMORY_SIZE(
      MEMORY,
      gauge("memory_size_bytes", "Device memory that can be allocated: used plus free.")
          .alsoOnTiles()
          .basic()),
  MEMORY_PHYSICAL(
      MEMORY, gauge("memory_bytes", "Device memory that is fitted.").alsoOnTiles().internal()),
  MEMORY_TYPE(MEMORY, text("memory_type", "The kind of device memory.").alsoOnTiles().internal()),

  PORT_STATUS(
      FABRIC,
      state("status", "State of a fabric port.", "healthy", "degraded", "failed", "disabled")
          .in(FABRIC_PORTS)
          .full("fabric_port_status")),
  PORT_LANES(FABRIC, gauge("lanes", "Lanes in use on a fabric port.").in(FABRIC_PORTS)),
  PORT_BANDWIDTH(
      FABRIC,
      gauge("bandwidth_bytes_per_second", "What a fabric port can carry in each direction.")
          .in(FABRIC_PORTS)
          .full("fabric_port_bandwidth_bytes_per_second")),
  PORT_ID(FABRIC, text("fabric_id", "The port's id in the fabric.").in(FABRIC_PORTS).internal()),
  PORT_MODEL(FABRIC, text("model", "The kind of port.").in(FABRIC_PORTS).internal()),
  PORT_PEER_ID(
      FABRIC,
      text("peer_fabric_id", "The id of the port at the other end.").in(FABRIC_PORTS).internal());

  public static final List<Reading> ALL = List.of(values());

  private final Domain domain;

  @SuppressWarnings("ImmutableEnumChecker") // A record of immutable parts.
  private final Declaration declaration;

  Reading(Domain domain, Declaration declaration) {
    this.domain = domain;
    this.declaration = declaration;
  }

  public Domain domain() {
    return domain;
  }

  public Declaration declaration() {
    return declaration;
  }
}
