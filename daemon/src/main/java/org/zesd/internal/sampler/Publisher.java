package org.zesd.internal.sampler;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.zesd.internal.Clocks;
import org.zesd.internal.Problem;
import org.zesd.internal.snapshot.Export;
import org.zesd.internal.snapshot.Job;
import org.zesd.internal.snapshot.Numbering;
import org.zesd.internal.snapshot.Snapshot;

/** Makes a snapshot of the node's state and of all that follows from it. */
public final class Publisher {
  private final CoreProbe core;
  private final Exporter exporter;
  private final JobFolder jobs;
  private final Supplier<List<Problem>> otherProblems;
  private final Consumer<Snapshot> listener;
  private final ProblemLog log = new ProblemLog();

  public Publisher(
      CoreProbe core,
      Exporter exporter,
      JobFolder jobs,
      Supplier<List<Problem>> otherProblems,
      Consumer<Snapshot> listener) {
    this.core = core;
    this.exporter = exporter;
    this.jobs = jobs;
    this.otherProblems = otherProblems;
    this.listener = listener;
  }

  void prepareFor(NodeState.View first) {
    core.begin(first.facts(), first.discovery());
  }

  void publish(NodeState.View view) throws InterruptedException {
    Instant sampledAt = Clocks.now().wallAt(view.nanos());
    List<Problem> problems = new ArrayList<>(otherProblems.get());
    problems.addAll(view.probe().problems());
    problems.addAll(view.problems());
    Numbering numbering = core.numbering(view.facts(), view.discovery(), problems);
    Export export = exporter.update(view, numbering, problems);
    List<Job> running = jobs.read(view.devices(), problems);
    log.update(problems);
    listener.accept(
        new Snapshot(
            sampledAt,
            view.nanos(),
            true,
            view.devices(),
            numbering,
            export,
            running,
            view.probe(),
            List.copyOf(problems)));
  }
}
