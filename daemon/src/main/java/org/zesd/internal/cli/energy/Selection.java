package org.zesd.internal.cli.energy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.zesd.internal.client.Client;
import org.zesd.internal.os.Failure;
import picocli.CommandLine.Option;

/** The devices to measure. The default must agree with that of lib/client.sh. */
final class Selection {
  @Option(
      names = "--device",
      paramLabel = "ID",
      description =
          "A card or tile to count; may be repeated. Default: all that this process can use, given"
              + " its cgroup and ZE_AFFINITY_MASK.")
  private List<String> named = new ArrayList<>();

  /** Parameters of /v1/energy, each after an ampersand. */
  String query() {
    if (!named.isEmpty()) {
      return parameter("device", String.join(",", named));
    }
    String mask = variable("ZE_AFFINITY_MASK");
    String visible = visible();
    return parameter("hierarchy", hierarchy(mask))
        + parameter("mask", mask)
        + parameter(
            "order", variable("ZE_ENABLE_PCI_ID_DEVICE_ORDER").equals("1") ? "pci" : "default")
        + (visible.isEmpty() ? "" : parameter("visible", visible));
  }

  /** Simulated devices need no render node, so only the reply tells whether having none matters. */
  Mark checked(Mark mark) {
    if (named.isEmpty() && !mark.simulated() && !mark.counters().isEmpty() && visible().isEmpty()) {
      throw new Failure(
          "this process may open no render node in /dev/dri, so it has no GPU; see --device");
    }
    return mark;
  }

  static String parameter(String name, String value) {
    return "&" + name + "=" + URLEncoder.encode(value, UTF_8);
  }

  private static String visible() {
    if (!variable("ZESD_VISIBLE").isEmpty()) {
      return variable("ZESD_VISIBLE");
    }
    String[] usable =
        new File(variable("ZESD_FS_ROOT") + "/dev/dri")
            .list(
                (folder, name) ->
                    name.startsWith("renderD")
                        && new File(folder, name).canRead()
                        && new File(folder, name).canWrite());
    return usable == null ? "" : String.join(",", usable);
  }

  private static String hierarchy(String mask) {
    return switch (variable("ZE_FLAT_DEVICE_HIERARCHY")) {
      case "COMPOSITE" -> "composite";
      case "FLAT", "COMBINED" -> "flat";
      case "" -> mask.isEmpty() || mask.contains(".") ? "composite" : "flat";
      default -> throw new Failure("ZE_FLAT_DEVICE_HIERARCHY must be FLAT, COMPOSITE or COMBINED");
    };
  }

  private static String variable(String name) {
    return Objects.requireNonNullElse(Client.variable(name), "");
  }
}
