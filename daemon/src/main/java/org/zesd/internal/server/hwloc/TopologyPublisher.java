package org.zesd.internal.server.hwloc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.DeviceFacts;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Fabric;
import org.zesd.internal.model.NodeTopology;
import org.zesd.internal.model.Numbering;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.os.Text;
import org.zesd.topology.Host;

/** Keeps the hwloc export, and its file in the run folder, in step with the devices and links. */
public final class TopologyPublisher {
  private static final String FILE = "topology.xml";

  private final HostLoader hosts;
  private final RunFolder folder;
  private final boolean showSerials;
  private @Nullable NodeTopology export;
  private boolean published;
  private List<List<Sample>> wiring = List.of();

  public TopologyPublisher(HostLoader hosts, RunFolder folder, boolean showSerials) {
    this.hosts = hosts;
    this.folder = folder;
    this.showSerials = showSerials;
    removeSimulatedFile();
  }

  /** The file outlives a restart, but a simulated one must not outlive its simulation. */
  private void removeSimulatedFile() {
    Path file = folder.resolve(FILE);
    try {
      if (Files.exists(file) && Files.readString(file, ISO_8859_1).contains("\"ZesdSimulated\"")) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new Failure("cannot replace " + file, e);
    }
  }

  /** Returns the current export, and adds what is wrong with it to the problems. */
  public @Nullable NodeTopology update(
      List<DeviceSnapshot> devices, boolean simulated, Numbering numbering, List<Problem> problems)
      throws InterruptedException {
    Optional<Host> host = hosts.host();
    if (host.isEmpty()) {
      problems.add(Problem.of(ProblemCode.NO_HOST_TOPOLOGY, hosts.whyNone()));
      return null;
    }
    List<DeviceFacts> facts = DeviceSnapshot.factsOf(devices);
    List<List<Sample>> before = wiring;
    wiring = Fabric.wiring(devices);
    boolean sameLinks =
        export != null && wiring.equals(before) && facts.equals(export.inputs().devices());
    NodeTopology.Inputs inputs =
        new NodeTopology.Inputs(
            facts,
            numbering,
            export != null && sameLinks ? export.inputs().links() : links(devices),
            simulated,
            showSerials);
    if (export == null || !inputs.equals(export.inputs())) {
      export = new NodeTopology(host.get(), inputs);
      published = false;
    }
    problems.addAll(export.problems());
    // hwloc falls back to its own discovery, in silence, if someone removes the file.
    if (!published || !Files.exists(folder.resolve(FILE))) {
      try {
        folder.publish(FILE, export.xml());
        published = true;
      } catch (IOException e) {
        problems.add(
            Problem.of(
                ProblemCode.TOPOLOGY_NOT_PUBLISHED,
                "cannot write " + folder.resolve(FILE) + ": " + Text.cause(e)));
      }
    }
    return export;
  }

  /** The links that carry data. One stays as it was while neither end answers, as in a restart. */
  private List<Fabric.Connection> links(List<DeviceSnapshot> devices) {
    Fabric fabric = Fabric.of(devices);
    Set<String> answering = new HashSet<>();
    for (DeviceSnapshot device : devices) {
      device.readings().all(Reading.PORT_STATUS).stream()
          .filter(Sample::isPresent)
          .forEach(port -> answering.add(port.part().ownerId(device.id())));
    }
    List<Fabric.Connection> before = export == null ? List.of() : export.inputs().links();
    return Stream.concat(
            fabric.links().stream().filter(link -> link.xeLink() && link.bandwidth().orElse(0) > 0),
            before.stream()
                .filter(link -> !answering.contains(link.a()) && !answering.contains(link.b())))
        .sorted(Comparator.comparing(Fabric.Connection::a).thenComparing(Fabric.Connection::b))
        .toList();
  }
}
