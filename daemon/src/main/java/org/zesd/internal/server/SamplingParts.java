package org.zesd.internal.server;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.Problem;
import org.zesd.internal.os.Clock;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.os.Simulation;
import org.zesd.internal.os.Sysfs;
import org.zesd.internal.server.hwloc.HostLoader;
import org.zesd.internal.server.hwloc.HostSource;
import org.zesd.internal.server.hwloc.TopologyPublisher;
import org.zesd.internal.server.jobs.JobSource;
import org.zesd.internal.server.jobs.JobWatch;
import org.zesd.internal.server.metrics.OwnWork;
import org.zesd.internal.server.sampler.NodeState;
import org.zesd.internal.server.sampler.Published;
import org.zesd.internal.server.sampler.Sampler;
import org.zesd.internal.server.sampler.SnapshotAssembler;
import org.zesd.internal.server.supervisor.ChildProbe;
import org.zesd.internal.server.supervisor.CoreNumbering;
import org.zesd.internal.server.supervisor.HotplugWatch;
import org.zesd.internal.server.supervisor.ProbeRegistry;
import org.zesd.internal.server.supervisor.SocketProbe;
import org.zesd.internal.server.supervisor.Supervisor;
import org.zesd.topology.Host;
import org.zesd.topology.PciAddress;

/** The half of the server that makes snapshots: its probes, their supervisor and the sampler. */
final class SamplingParts implements AutoCloseable {
  private final SamplingOptions options;
  private final RunFolder folder;
  private final @Nullable Path hostFile;
  private final ProbeRegistry probes;
  private final NodeState node;
  private final Supervisor supervisor;
  private volatile @Nullable Sampler sampler;

  /** A bad node file stops the start here, and a bad host file in {@link #publishTo}. */
  SamplingParts(SamplingOptions options, RunFolder folder, OwnWork work) {
    this.options = options;
    this.folder = folder;
    Simulation simulation =
        options.simulate == null
            ? new Simulation(Map.of(), null)
            : Simulation.prepare(options.simulate, folder.resolve("simulator"));
    hostFile = options.hostXml != null ? options.hostXml : simulation.hostXml();
    probes =
        new ProbeRegistry(
            options.probeSocket != null
                ? SocketProbe.opener(options.probeSocket)
                : ChildProbe.opener(options.loader, simulation.environment()));
    node = new NodeState(options.schedule(), folder, Clock.SYSTEM, work::read);
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.putAll(simulation.environment());
    HotplugWatch hotplug = new HotplugWatch(new Sysfs(environment));
    supervisor = new Supervisor(probes, options.initModes(), node, hotplug, Clock.SYSTEM);
    Signals.on("HUP", hotplug::request);
    Signals.on("TERM", () -> System.exit(0));
  }

  private static Supplier<Host> hostSource(@Nullable Path file) {
    if (file == null) {
      return HostSource::fromLstopo;
    }
    Host host = HostSource.fromFile(file);
    return () -> host;
  }

  List<PciAddress> givenAway() {
    return node.givenAway();
  }

  /** Starts the first probe, which then runs beside the start of the rest. */
  void discover() {
    supervisor.start();
  }

  void publishTo(
      Published published,
      List<JobSource> jobSources,
      Supplier<List<Problem>> otherProblems,
      boolean showSerials,
      boolean isAwaited) {
    SnapshotAssembler assembler =
        new SnapshotAssembler(
            new CoreNumbering(probes, options.usesCore()),
            new TopologyPublisher(
                new HostLoader(hostSource(hostFile), showSerials), folder, showSerials),
            jobSources.stream().map(source -> new JobWatch(source, Clock.SYSTEM)).toList(),
            () ->
                Stream.of(otherProblems.get(), supervisor.problems(), probes.problems())
                    .flatMap(List::stream)
                    .toList());
    sampler = new Sampler(node, options.interval, assembler, published, Clock.SYSTEM);
    sampler.start(isAwaited);
  }

  @Override
  public void close() {
    supervisor.close();
    probes.close();
    if (sampler != null) {
      sampler.close();
    }
  }
}
