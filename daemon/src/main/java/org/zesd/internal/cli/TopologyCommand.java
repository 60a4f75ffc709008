package org.zesd.internal.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.zesd.internal.client.Tree;
import org.zesd.internal.os.Text;
import org.zesd.internal.text.Units;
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

  @Mixin private AnyDaemonOptions client;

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
    Tree reply = client.get().tree();
    draw(reply.root(), "", "");
    ClientOptions.noteIfSimulated(reply.simulated());
  }

  private static void draw(Tree.Node object, String branch, String trunk) {
    System.out.println(branch + Text.printable(describe(object)));
    List<Tree.Node> children = drawnBelow(object);
    for (int i = 0; i < children.size(); i++) {
      boolean last = i == children.size() - 1;
      draw(children.get(i), trunk + (last ? "`- " : "|- "), trunk + (last ? "   " : "|  "));
    }
  }

  private static List<Tree.Node> drawnBelow(Tree.Node object) {
    List<Tree.Node> drawn = new ArrayList<>();
    for (Tree.Node child : object.children()) {
      String type = child.type();
      if (!DRAWN.contains(type)) {
        drawn.addAll(drawnBelow(child));
      } else if (!isNamedOnItsParent(child)
          && (!type.equals("PCIDev") || !child.children().isEmpty())) {
        drawn.add(child);
      }
    }
    drawn.sort(Comparator.comparing(child -> !child.type().equals("NUMANode")));
    return drawn;
  }

  private static boolean isNamedOnItsParent(Tree.Node object) {
    return object.type().equals("OSDev") && !"LevelZero".equals(object.subtype());
  }

  private static String describe(Tree.Node object) {
    String type = object.type();
    String number = Objects.toString(object.osIndex(), "");
    Stream<String> words =
        switch (type) {
          case "Machine" -> Stream.of("Machine", info(object, "HostName"));
          case "NUMANode" -> Stream.of("NUMA node " + number, Units.bytes(object.localMemory()));
          case "PCIDev" ->
              Stream.concat(
                  Stream.of(Objects.toString(object.pciBusid(), "")),
                  object.children().stream()
                      .filter(TopologyCommand::isNamedOnItsParent)
                      .map(device -> Objects.toString(device.name(), "")));
          case "OSDev" ->
              Stream.of(
                  Objects.toString(object.name(), ""),
                  info(object, "LevelZeroModel"),
                  memory(object));
          default ->
              Stream.of(
                  (type + " " + number).strip(), "CPUs " + Objects.toString(object.cpus(), "none"));
        };
    return words.filter(word -> !word.isEmpty()).collect(joining("  "));
  }

  private static String memory(Tree.Node device) {
    return Stream.of("HBM", "DDR", "Memory")
        .map(kind -> info(device, "LevelZero" + kind + "Size"))
        .filter(size -> size.matches("[0-9]+"))
        .map(kibibytes -> Units.bytes(Double.parseDouble(kibibytes) * 1024))
        .findFirst()
        .orElse("");
  }

  private static String info(Tree.Node object, String name) {
    return object.infos().stream()
        .filter(info -> info.name().equals(name))
        .map(info -> info.value())
        .findFirst()
        .orElse("");
  }
}
