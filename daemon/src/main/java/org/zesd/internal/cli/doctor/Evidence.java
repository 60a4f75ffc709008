package org.zesd.internal.cli.doctor;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.zesd.internal.client.Client;
import org.zesd.internal.client.Inventory;
import org.zesd.internal.client.Status;
import org.zesd.internal.client.Telemetry;

/** What a daemon says of itself, of its devices and of their readings. */
record Evidence(List<Inventory.Card> devices, Status status, List<Telemetry.Values> telemetry) {
  /** The readings are as fresh as those of {@code zesd health} and {@code zesd check}. */
  static Evidence from(Client daemon) {
    daemon.awaitFreshReadings();
    return new Evidence(
        daemon.inventory().devices(), daemon.status(), daemon.telemetry().devices());
  }

  boolean isSimulated() {
    return status.simulated();
  }

  Set<String> addresses() {
    return devices.stream()
        .filter(Inventory.Card::up)
        .map(device -> String.valueOf(device.bdf()))
        .collect(Collectors.toSet());
  }
}
