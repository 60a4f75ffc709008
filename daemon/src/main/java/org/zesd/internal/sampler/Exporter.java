package org.zesd.internal.sampler;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.Failure;
import org.zesd.internal.Problem;
import org.zesd.internal.RunFolder;
import org.zesd.internal.Text;
import org.zesd.internal.snapshot.DeviceFacts;
import org.zesd.internal.snapshot.DeviceSnapshot;
import org.zesd.internal.snapshot.Export;
import org.zesd.topology.Device;
import org.zesd.topology.Host;
import org.zesd.topology.Topology;

/** Keeps the hwloc export, and its file in the run folder, in step with the devices. */
public final class Exporter {
  private static final String FILE = "topology.xml";

  /** All that the export depends on, but for the host, which never changes once it is known. */
  private record Inputs(List<DeviceFacts> devices, boolean simulated) {}

  private final HostLoader hosts;
  private final RunFolder folder;
  private final boolean showSerials;
  private final List<Problem> findings = new ArrayList<>();
  private @Nullable Inputs exported;
  private Export export = Export.none("");
  private boolean published;

  public Exporter(HostLoader hosts, RunFolder folder, boolean showSerials) {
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
  Export update(NodeState.View view, List<Problem> problems) throws InterruptedException {
    Optional<Host> host = hosts.host();
    if (host.isEmpty()) {
      problems.add(Problem.of("no_host_topology", hosts.whyNone()));
      return Export.none(hosts.whyNone());
    }
    Inputs inputs =
        new Inputs(
            view.devices().stream().map(DeviceSnapshot::facts).filter(DeviceFacts::up).toList(),
            view.probe().simulated());
    if (!inputs.equals(exported)) {
      exported = inputs;
      findings.clear();
      export = render(host.get(), inputs);
      published = false;
    }
    problems.addAll(findings);
    // hwloc falls back to its own discovery, in silence, if someone removes the file.
    if (!published || !Files.exists(folder.resolve(FILE))) {
      try {
        folder.publish(FILE, export.xml().orElseThrow());
        published = true;
      } catch (IOException e) {
        problems.add(
            Problem.of(
                "topology_not_published",
                "cannot write " + folder.resolve(FILE) + ": " + Text.cause(e)));
      }
    }
    return export;
  }

  private Export render(Host host, Inputs inputs) {
    List<Device> devices =
        inputs.devices().stream().map(device -> device.toDevice(showSerials)).toList();
    Topology topology = Topology.of(host, devices);
    if (inputs.simulated()) {
      topology = topology.withNote("Simulated", "1");
    }
    for (Device device : devices) {
      topology
          .conflict(device)
          .ifPresent(
              other ->
                  findings.add(
                      new Problem(
                          "address_conflict",
                          device.id(),
                          "the host topology has "
                              + other
                              + " at "
                              + device.address().orElseThrow()
                              + ", so the device is exported without a PCI parent")));
    }
    return Export.of(topology.toXml());
  }
}
