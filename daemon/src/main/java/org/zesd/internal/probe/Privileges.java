package org.zesd.internal.probe;

import java.util.List;
import java.util.Map;

/**
 * What this process may do. Without a privilege the driver often answers with success and nothing.
 */
record Privileges(boolean root, boolean perfmon) {
  private static final int CAP_SYS_ADMIN = 21;
  private static final int CAP_PERFMON = 38;

  static Privileges ofThisProcess() {
    Map<String, List<String>> status = ProcessStatus.of("self");
    long capabilities =
        Long.parseUnsignedLong(status.getOrDefault("CapEff", List.of("0")).get(0), 16);
    return new Privileges(
        status.getOrDefault("Uid", List.of("", "")).get(1).equals("0"),
        (capabilities & (1L << CAP_SYS_ADMIN | 1L << CAP_PERFMON)) != 0);
  }
}
