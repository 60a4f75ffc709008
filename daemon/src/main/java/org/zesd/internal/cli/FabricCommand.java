package org.zesd.internal.cli;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.zesd.internal.json.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Show the links between tiles as a matrix.",
    footer = {"", "Example: zesd fabric"})
final class FabricCommand implements Runnable {
  @Mixin private Client client;

  @Option(names = "--json", description = "Print the daemon's JSON, with every port.")
  private boolean json;

  @Override
  public void run() {
    if (json) {
      client.print("/v1/fabric");
      return;
    }
    Json reply = client.json("/v1/fabric");
    List<String> ends =
        reply.get("ports").items().stream()
            .map(port -> port.get("id").text(""))
            .distinct()
            .toList();
    if (ends.isEmpty()) {
      System.out.println("No fabric ports.");
      return;
    }
    Map<List<String>, String> cells = new HashMap<>();
    for (Json link : reply.get("links").items()) {
      String a = link.get("a").text("");
      String b = link.get("b").text("");
      cells.put(List.of(a, b), cell(link));
      cells.put(List.of(b, a), cell(link));
    }
    // Without "ze" in the headings, twelve tiles fit 80 columns.
    Table table =
        new Table(
            Stream.concat(Stream.of("GB/s"), ends.stream().map(id -> id.replace("ze", "")))
                .toArray(String[]::new));
    for (String row : ends) {
      table.add(
          Stream.concat(
                  Stream.of(row),
                  ends.stream().map(column -> cells.getOrDefault(List.of(row, column), ".")))
              .toArray(String[]::new));
    }
    System.out.print(table);
    System.out.println("In each direction.  . no link   ! degraded   down: failed");
    Client.noteIfSimulated(reply);
  }

  private static String cell(Json link) {
    String status = link.get("status").text("");
    if (status.equals("failed")) {
      return "down";
    }
    OptionalDouble bandwidth = link.get("bandwidth_bytes_per_second").number();
    String speed =
        bandwidth.isPresent()
            ? String.format(Locale.ROOT, "%.1f", bandwidth.getAsDouble() / 1e9)
            : "?";
    return status.equals("degraded") ? speed + "!" : speed;
  }
}
