package org.zesd.internal.cli.jobs;

import static java.util.stream.Collectors.joining;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.ClientOptions;
import org.zesd.internal.client.Jobs;
import org.zesd.internal.text.Table;
import org.zesd.internal.text.Units;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "List the jobs that have GPUs of this node.",
    footer = {"", "Example: zesd jobs"})
public final class JobsCommand implements Runnable {
  @Mixin private ClientOptions client;

  @Option(names = "--json", description = "Print the daemon's JSON.")
  private boolean json;

  @Override
  public void run() {
    if (json) {
      client.print("/v1/jobs");
      return;
    }
    Jobs reply = client.get().jobs();
    Table table =
        new Table(
            "JOB",
            "USER",
            "ACCOUNT",
            "DEVICES",
            "TIME",
            "POWER NOW",
            "BUSY NOW",
            "MEMORY NOW",
            Column.ENERGY_JOULES.heading(),
            "");
    for (Jobs.Running job : reply.jobs()) {
      table.add(
          job.id(),
          Objects.requireNonNullElse(job.user(), "-"),
          Objects.requireNonNullElse(job.account(), "-"),
          job.devices().isEmpty()
              ? "unknown"
              : job.devices().stream().map(Jobs.Held::id).collect(joining(",")),
          Units.clock(job.seconds()),
          Units.of(Units.optional(job.powerWatts()), "W"),
          Units.percent(Units.optional(job.utilizationRatio())),
          Units.bytes(job.memoryUsedBytes()),
          energy(job.report()),
          job.shared() ? "shared" : "");
    }
    System.out.print(
        reply.jobs().isEmpty() ? "No job has a GPU of this node.\n" : table.toString());
    ClientOptions.noteIfSimulated(reply.simulated());
  }

  private static String energy(Jobs.@Nullable SoFar report) {
    return report == null || report.shareJoules() == null
        ? "-"
        : (report.shareComplete() ? "" : ">") + Units.of(Units.optional(report.shareJoules()), "J");
  }
}
