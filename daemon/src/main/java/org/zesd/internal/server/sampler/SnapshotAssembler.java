package org.zesd.internal.server.sampler;

import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.NodeTopology;
import org.zesd.internal.model.Numbering;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.os.ClockPair;
import org.zesd.internal.server.hwloc.TopologyPublisher;
import org.zesd.internal.server.jobs.JobSource;
import org.zesd.internal.server.jobs.JobWatch;
import org.zesd.internal.server.supervisor.CoreNumbering;

/** Makes a snapshot of the node's state and of all that follows from it. */
public final class SnapshotAssembler {
  private final CoreNumbering core;
  private final TopologyPublisher topology;
  private final List<JobWatch> jobs;
  private final Supplier<List<Problem>> otherProblems;

  public SnapshotAssembler(
      CoreNumbering core,
      TopologyPublisher topology,
      List<JobWatch> jobs,
      Supplier<List<Problem>> otherProblems) {
    this.core = core;
    this.topology = topology;
    this.jobs = jobs;
    this.otherProblems = otherProblems;
  }

  void prepareFor(NodeState.View first) {
    core.begin(DeviceSnapshot.factsOf(first.devices()), first.discovery());
  }

  /** The job sources answer while the devices do. */
  void askForJobs(List<DeviceSnapshot> devices) {
    jobs.forEach(watch -> watch.ask(devices));
  }

  Snapshot assemble(NodeState.View view) throws InterruptedException {
    Instant sampledAt = ClockPair.now().wallAt(view.nanos());
    List<Problem> problems = new ArrayList<>(otherProblems.get());
    problems.addAll(view.probe().problems());
    problems.addAll(view.problems());
    Numbering numbering =
        core.numbering(DeviceSnapshot.factsOf(view.devices()), view.discovery(), problems);
    NodeTopology export =
        topology.update(view.devices(), view.probe().simulated(), numbering, problems);
    List<Job> running = new ArrayList<>();
    Map<Job.Origin, Long> listed = new EnumMap<>(Job.Origin.class);
    for (JobWatch watch : jobs) {
      JobSource.Holdings holdings = watch.newest();
      running.addAll(holdings.jobs());
      listed.put(watch.origin(), holdings.listedNanos());
      problems.addAll(holdings.problems());
    }
    return new Snapshot(
        sampledAt,
        view.nanos(),
        true,
        view.devices(),
        numbering,
        export,
        List.copyOf(running),
        listed,
        view.probe(),
        List.copyOf(problems));
  }
}
