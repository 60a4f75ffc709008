package org.zesd.internal.cli;

import java.util.Objects;
import org.zesd.internal.client.Inventory;
import org.zesd.internal.os.Text;
import org.zesd.internal.text.Table;
import org.zesd.internal.text.Units;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "List the devices and their tiles.",
    footer = {"", "Example: zesd devices --json"})
final class DevicesCommand implements Runnable {
  @Mixin private ClientOptions client;

  @Option(names = "--json", description = "Print the daemon's JSON.")
  private boolean json;

  @Override
  public void run() {
    if (json) {
      client.print("/v1/devices");
      return;
    }
    Inventory inventory = client.get().inventory();
    if (inventory.devices().isEmpty()) {
      System.out.println("No devices; zesd doctor says how to mend that.");
      client
          .get()
          .status()
          .problems()
          .forEach(problem -> System.out.println(Text.printable(problem.line())));
      return;
    }
    Table table = new Table("ID", "ADDRESS", "MODEL", "TILES", "MEMORY", "STATE");
    for (Inventory.Card device : inventory.devices()) {
      table.add(
          device.id(),
          Objects.requireNonNullElse(device.bdf(), "none"),
          Objects.requireNonNullElse(device.model(), "-"),
          device.tiles().isEmpty() ? "-" : Integer.toString(device.tiles().size()),
          Units.bytes(device.memoryBytes()),
          device.up() ? "up" : "lost");
    }
    System.out.print(table);
    ClientOptions.noteIfSimulated(inventory.simulated());
  }
}
