package org.zesd.internal.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.zesd.internal.Text;
import org.zesd.internal.json.Json;
import org.zesd.internal.json.JsonWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Check the GPUs, and exit with 1 if one is critical or missing.",
    footer = {"", "Example: zesd health || echo drain this node"})
final class HealthCommand implements Callable<Integer> {
  private static final Set<String> MISSING =
      Set.of("device_lost", "device_unreadable", "device_missing");

  @Mixin private Client client;

  @Option(names = "--json", description = "Print the verdict as JSON.")
  private boolean json;

  @Override
  public Integer call() {
    List<Json> devices = client.json("/v1/telemetry").get("devices").items();
    Json status = client.json("/v1/status");
    List<String> faults = faults(devices, status.get("problems").items());
    if (json) {
      System.out.writeBytes(document(devices, faults, status));
    } else {
      print(devices, faults, status);
    }
    return faults.isEmpty() ? 0 : 1;
  }

  private static List<String> faults(List<Json> devices, List<Json> problems) {
    List<String> faults = new ArrayList<>();
    if (devices.isEmpty()) {
      faults.add("there are no devices");
    }
    for (Json device : devices) {
      if (!device.get("up").isTrue() || !Set.of("ok", "warning").contains(state(device))) {
        faults.add(device.get("id").text("") + " is critical: " + String.join(", ", why(device)));
      }
    }
    for (Json problem : problems) {
      String code = problem.get("code").text("");
      if (devices.isEmpty() || MISSING.contains(code)) {
        faults.add(code + ": " + problem.get("detail").text(""));
      }
    }
    return faults;
  }

  private static byte[] document(List<Json> devices, List<String> faults, Json status) {
    return JsonWriter.document(
        out -> {
          out.field("healthy", faults.isEmpty()).field("reasons", faults);
          out.field("simulated", status.get("simulated").isTrue());
          out.objects(
              "devices",
              devices,
              device ->
                  out.field("id", device.get("id").text(""))
                      .field("bdf", device.get("bdf").isNull() ? null : device.get("bdf").text(""))
                      .field("state", state(device))
                      .field("reasons", why(device)));
        });
  }

  private static void print(List<Json> devices, List<String> faults, Json status) {
    Table table = new Table("ID", "ADDRESS", "HEALTH", "");
    for (Json device : devices) {
      table.add(
          device.get("id").text(""),
          device.get("bdf").text("none"),
          state(device),
          String.join(", ", why(device)));
    }
    System.out.print(devices.isEmpty() ? "" : table.toString());
    faults.forEach(fault -> System.out.println("Unhealthy: " + Text.printable(fault)));
    Client.noteIfSimulated(status);
  }

  private static String state(Json device) {
    return device.get("health").get("state").text("unknown");
  }

  private static List<String> why(Json device) {
    return device.get("health").get("reasons").items().stream().map(code -> code.text("")).toList();
  }
}
