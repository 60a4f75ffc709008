package org.zesd.it;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The CPUs that the kernel lets a process run on. */
final class AllowedCpus {
  private AllowedCpus() {}

  /** Those of this process; a skip if binding could not narrow them. */
  static List<Integer> atLeastTwo() {
    List<Integer> cpus = of(ProcessHandle.current().pid());
    assumeTrue(cpus.size() >= 2, "needs two CPUs");
    return cpus;
  }

  static List<Integer> of(long pid) {
    return parse(Run.of("grep", "Cpus_allowed_list", "/proc/" + pid + "/status").output());
  }

  /** Reads a line such as {@code Cpus_allowed_list: 0-3,8}. */
  static List<Integer> parse(String line) {
    return Stream.of(line.substring(line.lastIndexOf(':') + 1).strip().split(",", -1))
        .map(range -> Stream.of(range.split("-", -1)).map(Integer::valueOf).toList())
        .flatMap(ends -> IntStream.rangeClosed(ends.get(0), ends.get(ends.size() - 1)).boxed())
        .toList();
  }
}
