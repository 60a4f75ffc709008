package org.zesd.internal.cli.energy;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The devices to measure. */
final class DeviceOption {
  @Option(
      names = "--device",
      paramLabel = "ID",
      description =
          "A card or tile to count; may be repeated. Default: all that this process can use, given"
              + " its cgroup and ZE_AFFINITY_MASK.")
  List<String> named = new ArrayList<>();
}
