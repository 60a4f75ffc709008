package org.zesd.internal.server;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.Problem;
import org.zesd.internal.RunFolder;
import org.zesd.internal.Simulation;
import org.zesd.internal.probe.Sysfs;
import org.zesd.internal.sampler.Changes;
import org.zesd.internal.sampler.ChildProbe;
import org.zesd.internal.sampler.CoreProbe;
import org.zesd.internal.sampler.Exporter;
import org.zesd.internal.sampler.HostLoader;
import org.zesd.internal.sampler.HostSource;
import org.zesd.internal.sampler.JobFolder;
import org.zesd.internal.sampler.NodeState;
import org.zesd.internal.sampler.Probes;
import org.zesd.internal.sampler.Publisher;
import org.zesd.internal.sampler.Sampler;
import org.zesd.internal.sampler.SocketProbe;
import org.zesd.internal.sampler.Supervisor;
import org.zesd.internal.snapshot.Snapshot;
import org.zesd.l0.Sysman;
import org.zesd.topology.Host;

/** The half of the server that makes snapshots: its probes, their supervisor and the sampler. */
final class Sampling implements AutoCloseable {
  private final SamplingOptions options;
  private final RunFolder folder;
  private final @Nullable Path hostFile;
  private final Probes probes;
  private final NodeState node;
  private final Supervisor supervisor;
  private volatile @Nullable Sampler sampler;

  /** A bad node file stops the start here, and a bad host file in {@link #publishTo}. */
  Sampling(SamplingOptions options, RunFolder folder) {
    this.options = options;
    this.folder = folder;
    Simulation simulation =
        options.simulate == null
            ? new Simulation(Map.of(), null)
            : Simulation.prepare(options.simulate, folder.resolve("simulator"));
    hostFile = options.hostXml != null ? options.hostXml : simulation.hostXml();
    probes =
        new Probes(
            options.probeSocket != null
                ? SocketProbe.opener(options.probeSocket)
                : ChildProbe.opener(
                    Objects.requireNonNullElse(options.loader, Sysman.SYSTEM_LOADER),
                    simulation.environment()));
    node = new NodeState(options.schedule(), folder);
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.putAll(simulation.environment());
    Changes changes = new Changes(new Sysfs(environment));
    supervisor = new Supervisor(probes, options.initModes(), node, changes);
    Signals.on("HUP", changes::request);
    Signals.on("TERM", () -> System.exit(0));
  }

  private static Supplier<Host> hostSource(@Nullable Path file) {
    if (file == null) {
      return HostSource::fromLstopo;
    }
    Host host = HostSource.fromFile(file);
    return () -> host;
  }

  /** Starts the first probe, which then runs beside the start of the rest. */
  void discover() {
    supervisor.start();
  }

  void publishTo(Consumer<Snapshot> listener, List<Problem> startProblems, boolean showSerials) {
    Exporter exporter =
        new Exporter(new HostLoader(hostSource(hostFile), showSerials), folder, showSerials);
    Supplier<List<Problem>> problems =
        () -> {
          List<Problem> all = new ArrayList<>(startProblems);
          all.addAll(supervisor.problems());
          all.addAll(probes.problems());
          return all;
        };
    Publisher publisher =
        new Publisher(
            new CoreProbe(probes, options.usesCore()),
            exporter,
            new JobFolder(options.jobsDir),
            problems,
            listener);
    sampler = new Sampler(node, options.interval, publisher);
    sampler.start();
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
