package org.zesd.internal.cli.check;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.AnyDaemonOptions;
import org.zesd.internal.client.Processes;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    description = "Check before a job that each GPU is healthy, and like the others.",
    footer = {
      "",
      "It prints a line for each finding, and then exits with 1.",
      "Example: zesd check --idle --expect /etc/zesd/good-node.json"
    })
public final class CheckCommand implements Callable<Integer> {
  /** The list of processes is this many periods old at most. */
  private static final int PERIODS_UNTIL_FRESH = 6;

  private static final double LONGEST_WAIT_SECONDS = 10;

  @Spec private CommandSpec spec;
  @Mixin private AnyDaemonOptions client;

  @Option(names = "--idle", description = "Also want no processes, and no memory in use.")
  private boolean idle;

  @Option(
      names = "--ignore",
      paramLabel = "NAME",
      split = ",",
      description = "With --idle, overlook the processes of this name, such as a monitor's.")
  private List<String> ignored = List.of();

  @Option(names = "--save", paramLabel = "FILE", description = "Record this node as a good one.")
  private @Nullable Path save;

  @Option(
      names = "--expect",
      paramLabel = "FILE",
      description = "Hold the cards against a saved node, and not against one another.")
  private @Nullable Path expect;

  @Option(names = "--json", description = "Print the findings as JSON.")
  private boolean json;

  @Override
  public Integer call() {
    if (save != null && expect != null) {
      throw new ParameterException(spec.commandLine(), "choose one of --save and --expect");
    } else if (!ignored.isEmpty() && !idle) {
      throw new ParameterException(spec.commandLine(), "--ignore needs --idle");
    }
    Inspection node;
    try {
      node = inspectOnceSettled(Optional.ofNullable(expect).map(SavedNode::read));
    } catch (Failure failure) {
      // On stdout too, since that is what becomes the reason for a drain.
      print(
          List.of(new Inspection.Finding(Inspection.Kind.HEALTH, null, null, failure.what())),
          null);
      return 1;
    }
    List<Inspection.Finding> findings = node.findings();
    if (save != null
        && findings.stream().allMatch(found -> found.kind() == Inspection.Kind.SETUP)) {
      SavedNode.write(save, node.setups());
      findings.forEach(found -> System.err.println("zesd: saved in spite of " + found.line()));
      findings = List.of();
    } else if (save != null) {
      System.err.println("zesd: nothing is saved, since this is not a good node");
    }
    print(findings, node.status().simulated());
    return findings.isEmpty() ? 0 : 1;
  }

  /** The last job's processes may have ended since they were last listed. */
  private Inspection inspectOnceSettled(Optional<List<Setup>> saved) {
    client.get().patiently().awaitFreshReadings();
    Inspection node = inspect(saved);
    double seconds =
        Math.min(PERIODS_UNTIL_FRESH * node.status().intervalSeconds(), LONGEST_WAIT_SECONDS);
    long deadline = System.nanoTime() + (long) (seconds * 1e9);
    while (deadline - System.nanoTime() > 0
        && node.findings().stream().anyMatch(found -> found.kind() == Inspection.Kind.IN_USE)) {
      LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
      node = inspect(saved);
    }
    return node;
  }

  private Inspection inspect(Optional<List<Setup>> saved) {
    Inspection node = new Inspection(client.get().patiently());
    saved.ifPresentOrElse(node::compareWith, node::compareWithEachOther);
    if (idle) {
      node.requireIdle(overlooked());
    }
    return node;
  }

  /** By card. The kernel cuts a process's name to 15 characters. */
  private Map<String, List<Processes.Entry>> overlooked() {
    Set<String> names =
        ignored.stream()
            .map(name -> name.substring(0, Math.min(15, name.length())))
            .collect(Collectors.toSet());
    Map<String, List<Processes.Entry>> byCard = new HashMap<>();
    for (Processes.OfDevice card :
        names.isEmpty() ? List.<Processes.OfDevice>of() : client.get().processes().devices()) {
      byCard.put(
          card.id(),
          Stream.ofNullable(card.processes())
              .flatMap(List::stream)
              .filter(process -> names.contains(process.command()))
              .toList());
    }
    return byCard;
  }

  private void print(List<Inspection.Finding> findings, @Nullable Boolean simulated) {
    if (json) {
      System.out.writeBytes(
          JsonWriter.document(
              out ->
                  out.field("passed", findings.isEmpty())
                      .field("simulated", simulated)
                      .objects(
                          "findings",
                          findings,
                          found ->
                              out.field("device", found.device())
                                  .field("bdf", found.bdf())
                                  .field("kind", found.kind())
                                  .field("detail", found.detail()))));
      return;
    }
    findings.forEach(found -> System.out.println(found.line()));
    if (findings.isEmpty()) {
      System.out.println(save == null ? "No findings." : "Saved in " + Text.printable(save));
    }
    if (Objects.equals(simulated, true)) {
      System.err.println("These devices are simulated.");
    }
  }
}
