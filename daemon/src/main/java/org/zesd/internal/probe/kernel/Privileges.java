package org.zesd.internal.probe.kernel;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.zesd.internal.os.ProcessStatus;

/**
 * What this process may do. Without a privilege the driver often answers with success and nothing.
 *
 * @param ptrace whether it may look at the descriptors of other users' processes
 * @param hostPids whether it has the node's list of processes, and not a container's
 */
public record Privileges(boolean root, boolean perfmon, boolean ptrace, boolean hostPids) {
  private static final int CAP_SYS_PTRACE = 19;
  private static final int CAP_SYS_ADMIN = 21;
  private static final int CAP_PERFMON = 38;

  /** The kernel gives its first PID namespace this fixed number. */
  private static final String HOST_NAMESPACE = "pid:[4026531836]";

  public static Privileges ofThisProcess() {
    Map<String, List<String>> status = ProcessStatus.of("self");
    long capabilities =
        Long.parseUnsignedLong(status.getOrDefault("CapEff", List.of("0")).get(0), 16);
    return new Privileges(
        status.getOrDefault("Uid", List.of("", "")).get(1).equals("0"),
        (capabilities & (1L << CAP_SYS_ADMIN | 1L << CAP_PERFMON)) != 0,
        (capabilities & 1L << CAP_SYS_PTRACE) != 0,
        hasHostPids());
  }

  private static boolean hasHostPids() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString().equals(HOST_NAMESPACE);
    } catch (IOException e) {
      return true; // The kernel has no namespaces.
    }
  }
}
