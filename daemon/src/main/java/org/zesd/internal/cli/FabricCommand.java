package org.zesd.internal.cli;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.zesd.internal.client.Links;
import org.zesd.internal.text.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Show the links between tiles as a matrix.",
    footer = {"", "Example: zesd fabric"})
final class FabricCommand implements Runnable {
  @Mixin private AnyDaemonOptions client;

  @Option(names = "--json", description = "Print the daemon's JSON, with every port.")
  private boolean json;

  @Override
  public void run() {
    if (json) {
      client.print("/v1/fabric");
      return;
    }
    Links reply = client.get().links();
    List<String> ends = reply.ports().stream().map(Links.Port::id).distinct().toList();
    if (ends.isEmpty()) {
      System.out.println("No fabric ports.");
      return;
    }
    Map<List<String>, String> cells = new HashMap<>();
    for (Links.Link link : reply.links()) {
      cells.put(List.of(link.a(), link.b()), cell(link));
      cells.put(List.of(link.b(), link.a()), cell(link));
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
    System.out.println("In each direction.  . no link   ! degraded   down: failed   ? unknown");
    ClientOptions.noteIfSimulated(reply.simulated());
  }

  private static String cell(Links.Link link) {
    String status = link.status();
    if (status.equals("failed")) {
      return "down";
    }
    Double bandwidth = link.bandwidthBytesPerSecond();
    String speed =
        bandwidth != null && !link.inDoubt()
            ? String.format(Locale.ROOT, "%.1f", bandwidth / 1e9)
            : "?";
    return status.equals("degraded") ? speed + "!" : speed;
  }
}
