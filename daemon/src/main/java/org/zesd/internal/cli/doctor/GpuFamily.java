package org.zesd.internal.cli.doctor;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a family of GPUs needs of the kernel. */
enum GpuFamily {
  MAX("Data Center GPU Max", "i915", null, true),
  FLEX("Data Center GPU Flex", "i915", null, true),
  ALCHEMIST("Arc A-series", "i915", "6.2", true),
  BATTLEMAGE("Arc B-series", "xe", "6.12", true),
  METEOR_LAKE("Meteor Lake", "i915", "6.7", false),
  LUNAR_LAKE("Lunar Lake", "xe", "6.12", false);

  final String title;
  final String driver;

  /** The first kernel that binds it unasked; null if that takes Intel's out-of-tree driver. */
  final @Nullable String firstKernel;

  final boolean discrete;

  GpuFamily(String title, String driver, @Nullable String firstKernel, boolean discrete) {
    this.title = title;
    this.driver = driver;
    this.firstKernel = firstKernel;
    this.discrete = discrete;
  }

  /** Takes a PCI device id, such as {@code 0x0bd6}. */
  static Optional<GpuFamily> of(String id) {
    return Stream.of(
            Map.entry("0x0bd", MAX),
            Map.entry("0x0b6", MAX),
            Map.entry("0x56c", FLEX),
            Map.entry("0x56", ALCHEMIST),
            Map.entry("0xe2", BATTLEMAGE),
            Map.entry("0x7d", METEOR_LAKE),
            Map.entry("0x64", LUNAR_LAKE))
        .filter(family -> id.startsWith(family.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  /** Takes a release such as {@code 6.1.0-37-amd64}. */
  boolean isTooNewFor(String kernel) {
    return firstKernel != null
        && !kernel.isEmpty()
        && Arrays.compare(version(kernel), version(firstKernel)) < 0;
  }

  private static int[] version(String release) {
    return Pattern.compile("[0-9]{1,6}")
        .matcher(release)
        .results()
        .limit(2)
        .mapToInt(number -> Integer.parseInt(number.group()))
        .toArray();
  }
}
