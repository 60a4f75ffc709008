package org.zesd.internal.probe.kernel;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What is known of one process's descriptors, and the cheap signs that they may have changed. */
final class DescriptorTable {
  private static final String DRM_FOLDER = "/dev/dri/";

  /** A table of this size is read whole whenever its size changes. */
  private static final int SMALL = 256;

  private final long pid;
  private final File folder;
  private final Map<Integer, String> drmNodes = new HashMap<>();
  private BitSet seen = new BitSet();
  private int recheckFrom;
  private long cpuNanos = -1;

  DescriptorTable(long pid) {
    this.pid = pid;
    this.folder = new File("/proc/" + pid + "/fd");
  }

  /** By descriptor, names such as {@code renderD128}. */
  Map<Integer, String> drmNodes() {
    return drmNodes;
  }

  /** A process that has not run since the last call has opened and closed nothing. */
  boolean hasRun() {
    long[] time = new long[2];
    int cpuClock = ~(int) pid << 3 | 2; // As clock_getcpuclockid makes it.
    long before = cpuNanos;
    cpuNanos = Libc.clock_gettime(cpuClock, time) == 0 ? time[0] * 1_000_000_000 + time[1] : -1;
    return cpuNanos < 0 || cpuNanos != before;
  }

  /** Finds new descriptors. Returns false if an old number could now stand for another file. */
  boolean readChanges() {
    // Since Linux 6.2 the folder's size is the count, which saves listing it.
    long size = folder.length();
    if (size > 0 && size == seen.cardinality()) {
      List.copyOf(drmNodes.keySet()).forEach(this::follow);
      return false;
    }
    BitSet numbers = list();
    boolean whole = seen.isEmpty() || (numbers.cardinality() <= SMALL && !numbers.equals(seen));
    read(numbers, whole);
    return whole;
  }

  boolean isSmall() {
    return seen.cardinality() <= SMALL;
  }

  /**
   * Reads the next descriptors again, and returns how many. That is fewer than {@code most} once
   * the last has been read.
   */
  int recheck(int most) {
    if (recheckFrom == 0) {
      read(list(), false);
    }
    int count = 0;
    for (; count < most && seen.nextSetBit(recheckFrom) >= 0; count++) {
      recheckFrom = seen.nextSetBit(recheckFrom) + 1;
      follow(recheckFrom - 1);
    }
    recheckFrom = count < most ? 0 : recheckFrom;
    return count;
  }

  private BitSet list() {
    BitSet numbers = new BitSet();
    for (String name : Objects.requireNonNullElse(folder.list(), new String[0])) {
      numbers.set(Integer.parseInt(name));
    }
    return numbers;
  }

  private void read(BitSet numbers, boolean whole) {
    drmNodes.keySet().removeIf(number -> !numbers.get(number));
    numbers.stream()
        .filter(number -> whole || !seen.get(number) || drmNodes.containsKey(number))
        .forEach(this::follow);
    seen = numbers;
  }

  private void follow(int number) {
    drmNodes.remove(number);
    try {
      String target =
          Files.readSymbolicLink(Path.of(folder.getPath(), Integer.toString(number))).toString();
      if (target.startsWith(DRM_FOLDER)) {
        drmNodes.put(number, target.substring(DRM_FOLDER.length()));
      }
    } catch (IOException e) {
      // It has been closed meanwhile.
    }
  }
}
