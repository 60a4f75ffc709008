package org.zesd.internal.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.zesd.internal.Text;
import org.zesd.internal.json.Json;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Show the node as a tree: packages, memory, GPUs, tiles and NICs.",
    footer = {"", "Example: zesd topology --xml > node.xml"})
final class TopologyCommand implements Runnable {
  /** Objects that are drawn. Caches, cores and bridges only pass their children up. */
  private static final Set<String> DRAWN =
      Set.of("Machine", "Package", "Die", "Group", "NUMANode", "PCIDev", "OSDev");

  @Mixin private Client client;

  @ArgGroup private Format format = new Format();

  static final class Format {
    @Option(names = "--xml", description = "Print hwloc XML.")
    boolean xml;

    @Option(names = "--json", description = "Print the whole tree as JSON.")
    boolean json;
  }

  @Override
  public void run() {
    if (format.xml || format.json) {
      client.print(format.xml ? "/v1/topology.xml" : "/v1/topology");
      return;
    }
    Json reply = client.json("/v1/topology");
    draw(reply.get("root"), "", "");
    Client.noteIfSimulated(reply);
  }

  private static void draw(Json object, String branch, String trunk) {
    System.out.println(branch + Text.printable(describe(object)));
    List<Json> children = drawnBelow(object);
    for (int i = 0; i < children.size(); i++) {
      boolean last = i == children.size() - 1;
      draw(children.get(i), trunk + (last ? "`- " : "|- "), trunk + (last ? "   " : "|  "));
    }
  }

  private static List<Json> drawnBelow(Json object) {
    List<Json> drawn = new ArrayList<>();
    for (Json child : object.get("children").items()) {
      String type = child.get("type").text("");
      if (!DRAWN.contains(type)) {
        drawn.addAll(drawnBelow(child));
      } else if (!isNamedOnItsParent(child)
          && (!type.equals("PCIDev") || !child.get("children").items().isEmpty())) {
        drawn.add(child);
      }
    }
    drawn.sort(Comparator.comparing(child -> !child.get("type").text("").equals("NUMANode")));
    return drawn;
  }

  private static boolean isNamedOnItsParent(Json object) {
    return object.get("type").text("").equals("OSDev")
        && !object.get("subtype").text("").equals("LevelZero");
  }

  private static String describe(Json object) {
    String type = object.get("type").text("");
    String number = object.get("os_index").text("");
    Stream<String> words =
        switch (type) {
          case "Machine" -> Stream.of("Machine", info(object, "HostName"));
          case "NUMANode" ->
              Stream.of("NUMA node " + number, Units.bytes(object.get("local_memory")));
          case "PCIDev" ->
              Stream.concat(
                  Stream.of(object.get("pci_busid").text("")),
                  object.get("children").items().stream()
                      .filter(TopologyCommand::isNamedOnItsParent)
                      .map(device -> device.get("name").text("")));
          case "OSDev" ->
              Stream.of(
                  object.get("name").text(""), info(object, "LevelZeroModel"), memory(object));
          default ->
              Stream.of((type + " " + number).strip(), "CPUs " + object.get("cpus").text("none"));
        };
    return words.filter(word -> !word.isEmpty()).collect(joining("  "));
  }

  private static String memory(Json device) {
    return Stream.of("HBM", "DDR", "Memory")
        .map(kind -> info(device, "LevelZero" + kind + "Size"))
        .filter(size -> size.matches("[0-9]+"))
        .map(kibibytes -> Units.bytes(Double.parseDouble(kibibytes) * 1024))
        .findFirst()
        .orElse("");
  }

  private static String info(Json object, String name) {
    return object.get("infos").items().stream()
        .filter(info -> info.get("name").text("").equals(name))
        .map(info -> info.get("value").text(""))
        .findFirst()
        .orElse("");
  }
}
