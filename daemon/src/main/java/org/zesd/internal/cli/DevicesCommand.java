package org.zesd.internal.cli;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.client.Client;
import org.zesd.internal.client.Details;
import org.zesd.internal.client.HttpReply;
import org.zesd.internal.client.Inventory;
import org.zesd.internal.client.Links;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Text;
import org.zesd.internal.text.Table;
import org.zesd.internal.text.Units;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "List the devices, or tell all about one.",
    footer = {"", "Example: zesd devices ze0"})
final class DevicesCommand implements Runnable {
  @Mixin private AnyDaemonOptions client;

  @Option(names = "--json", description = "Print the daemon's JSON.")
  private boolean json;

  @Parameters(paramLabel = "ID", arity = "0..1", description = "A card, or one of its tiles.")
  private @Nullable String id;

  private record Named(String id, @Nullable String deviceId) {}

  @Override
  public void run() {
    if (id != null) {
      Named named = client.get().get(Client.pathOf(id)).as(Named.class);
      describe(Client.pathOf(Objects.requireNonNullElse(named.deviceId, named.id)));
      return;
    } else if (json) {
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

  private void describe(String path) {
    HttpReply card = client.get().get(path);
    HttpReply readings = client.get().get(path + "/telemetry");
    Links fabric = client.get().links();
    if (json) {
      System.out.writeBytes(
          JsonWriter.document(
              out ->
                  out.field("simulated", fabric.simulated())
                      .field("device", new JsonWriter.Written(card.body().strip()))
                      .field("telemetry", new JsonWriter.Written(readings.body().strip()))));
    } else {
      System.out.print(
          CardSheet.of(card.as(Inventory.Card.class), readings.as(Details.class), fabric));
      ClientOptions.noteIfSimulated(fabric.simulated());
    }
  }
}
