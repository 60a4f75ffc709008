package org.zesd.internal.sampler;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.Problem;
import org.zesd.internal.RunFolder;
import org.zesd.internal.Text;
import org.zesd.internal.Threads;
import org.zesd.internal.snapshot.DeviceFacts;
import org.zesd.internal.snapshot.DeviceSnapshot;
import org.zesd.internal.snapshot.Export;
import org.zesd.topology.Device;
import org.zesd.topology.Host;
import org.zesd.topology.Topology;

/** Keeps the hwloc export, and its file in the run folder, in step with the devices. */
public final class Exporter {
  private static final String FILE = "topology.xml";

  private final CompletableFuture<Host> host;
  private final RunFolder folder;
  private final boolean showSerials;
  private final List<Problem> findings = new ArrayList<>();
  private @Nullable List<DeviceFacts> exported;
  private Export export = Export.none("");
  private boolean published;

  /** Starts reading the host, which runs beside the first discovery. */
  public Exporter(Supplier<Host> source, RunFolder folder, boolean showSerials) {
    this.host =
        CompletableFuture.supplyAsync(
            () -> showSerials ? source.get() : source.get().withoutSerials(),
            work -> Threads.start("host", work));
    this.folder = folder;
    this.showSerials = showSerials;
  }

  /** Returns the current export, and adds what is wrong with it to the problems. */
  Export update(List<DeviceSnapshot> devices, List<Problem> problems) {
    List<DeviceFacts> facts =
        devices.stream().map(DeviceSnapshot::facts).filter(DeviceFacts::up).toList();
    if (!facts.equals(exported)) {
      exported = facts;
      findings.clear();
      export = render(facts);
      published = false;
    }
    problems.addAll(findings);
    if (!published && export.xml().isPresent()) {
      try {
        folder.publish(FILE, export.xml().get());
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

  private Export render(List<DeviceFacts> facts) {
    Host known;
    try {
      known = host.join();
    } catch (CompletionException e) {
      String why = String.valueOf(requireNonNull(e.getCause()).getMessage());
      findings.add(Problem.of("no_host_topology", why));
      return Export.none(why);
    }
    List<Device> devices = facts.stream().map(device -> device.toDevice(showSerials)).toList();
    Topology topology = Topology.of(known, devices);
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
