package org.zesd.internal.cli;

import org.zesd.internal.Text;
import org.zesd.internal.json.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "List the devices and their tiles.",
    footer = {"", "Example: zesd devices --json"})
final class DevicesCommand implements Runnable {
  @Mixin private Client client;

  @Option(names = "--json", description = "Print the daemon's JSON.")
  private boolean json;

  @Override
  public void run() {
    if (json) {
      client.print("/v1/devices");
      return;
    }
    Json reply = client.json("/v1/devices");
    if (reply.get("devices").items().isEmpty()) {
      System.out.println("No devices; zesd doctor says how to mend that.");
      for (Json problem : client.json("/v1/status").get("problems").items()) {
        System.out.println(
            Text.printable(problem.get("code").text("") + ": " + problem.get("detail").text("")));
      }
      return;
    }
    Table table = new Table("ID", "ADDRESS", "MODEL", "TILES", "MEMORY", "STATE");
    for (Json device : reply.get("devices").items()) {
      int tiles = device.get("tiles").items().size();
      table.add(
          device.get("id").text(""),
          device.get("bdf").text("none"),
          device.get("model").text("-"),
          tiles == 0 ? "-" : Integer.toString(tiles),
          Units.bytes(device.get("memory_bytes")),
          device.get("up").isTrue() ? "up" : "lost");
    }
    System.out.print(table);
    Client.noteIfSimulated(reply);
  }
}
