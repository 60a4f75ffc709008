package org.zesd.internal.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.client.Status;
import org.zesd.internal.client.Telemetry;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Text;
import org.zesd.internal.text.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Check the GPUs, and exit with 1 if one is critical or missing.",
    footer = {
      "",
      "It waits for a daemon that is starting.",
      "Example: zesd health || echo drain this node"
    })
final class HealthCommand implements Callable<Integer> {
  enum Level {
    WARNING,
    CRITICAL
  }

  @Mixin private ClientOptions client;

  @Option(
      names = "--fail-on",
      paramLabel = "STATE",
      description = "critical, the default, or warning, which also fails on any problem.")
  private Level failOn = Level.CRITICAL;

  @Option(names = "--json", description = "Print the verdict as JSON.")
  private boolean json;

  @Override
  public Integer call() {
    List<Telemetry.Values> devices;
    Status status;
    try {
      client.get().patiently().awaitFreshReadings();
      devices = client.get().patiently().telemetry().devices();
      status = client.get().status();
    } catch (Failure failure) {
      if (!json) {
        throw failure;
      }
      System.out.writeBytes(document(List.of(), List.of("" + failure.getMessage()), null));
      return 1;
    }
    List<String> faults = faults(devices, status);
    if (json) {
      System.out.writeBytes(document(devices, faults, status.simulated()));
    } else {
      print(devices, faults, status);
    }
    return faults.isEmpty() ? 0 : 1;
  }

  private List<String> faults(List<Telemetry.Values> devices, Status status) {
    boolean strict = failOn == Level.WARNING;
    List<String> faults = new ArrayList<>();
    if (devices.isEmpty()) {
      faults.add("there are no devices");
    }
    for (Telemetry.Values device : devices) {
      String state = device.verdict().state();
      String reasons = status.explain(device.id(), device.verdict().reasons());
      if (!device.answers() || !Set.of("ok", "warning").contains(state)) {
        faults.add(device.id() + " is critical: " + reasons);
      } else if (strict && state.equals("warning")) {
        faults.add(device.id() + " has a warning: " + reasons);
      }
    }
    for (Status.Entry problem : status.problems()) {
      if ((strict || devices.isEmpty() || problem.costsACard())
          && !problem.isAReasonOf(problem.device())) {
        faults.add(problem.line());
      }
    }
    return faults;
  }

  private static byte[] document(
      List<Telemetry.Values> devices, List<String> faults, @Nullable Boolean simulated) {
    return JsonWriter.document(
        out -> {
          out.field("healthy", faults.isEmpty()).field("reasons", faults);
          out.field("simulated", simulated);
          out.objects(
              "devices",
              devices,
              device ->
                  out.field("id", device.id())
                      .field("bdf", device.bdf())
                      .field("state", device.verdict().state())
                      .field("reasons", device.verdict().reasons()));
        });
  }

  private static void print(List<Telemetry.Values> devices, List<String> faults, Status status) {
    Table table = new Table("ID", "ADDRESS", "HEALTH", "");
    for (Telemetry.Values device : devices) {
      table.add(
          device.id(),
          Objects.requireNonNullElse(device.bdf(), "none"),
          device.verdict().state(),
          String.join(", ", device.verdict().reasons()));
    }
    System.out.print(devices.isEmpty() ? "" : table.toString());
    faults.forEach(fault -> System.out.println("Unhealthy: " + Text.printable(fault)));
    ClientOptions.noteIfSimulated(status.simulated());
  }
}
