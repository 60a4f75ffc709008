package org.zesd.internal.probe.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the processes that hold a DRM node, for all devices at once. The work follows what has
 * changed since the last scan, and not the number of descriptors on the node.
 */
public final class GpuClients {
  /** The devices of one round share a scan. */
  private static final long SHARED_NANOS = Duration.ofMillis(250).toNanos();

  /** How many descriptors a scan reads again, in case a number has been closed and used anew. */
  private static final int RECHECKS = 500;

  private static final Pattern CLIENT_ID = Pattern.compile("drm-client-id:\\s*([0-9]+)");
  private static final Pattern MEMORY =
      Pattern.compile("drm-total-vram[0-9]*:\\s*([0-9]{1,15}) ?([KMG]?)");

  /** The probe is no client, and always has many descriptors that might have changed. */
  private final String self = Long.toString(ProcessHandle.current().pid());

  private Map<String, DescriptorTable> tables = new HashMap<>();

  /** The pids that wait to be read again, the longest wait first. */
  private final Set<String> doubtful = new LinkedHashSet<>();

  private long scannedNanos = System.nanoTime() - SHARED_NANOS;

  /** The device memory of each process that holds one of these nodes. */
  public Map<Long, Long> of(List<String> drmNodes) {
    Map<Long, Long> bytesByPid = new TreeMap<>();
    // Outside the lock, since these files are the kernel driver's and can hang with their card.
    holders(drmNodes)
        .forEach((pid, descriptors) -> bytesByPid.put(Long.valueOf(pid), memory(pid, descriptors)));
    return bytesByPid;
  }

  private synchronized Map<String, List<Integer>> holders(List<String> drmNodes) {
    if (System.nanoTime() - scannedNanos >= SHARED_NANOS) {
      scan();
      scannedNanos = System.nanoTime();
    }
    Map<String, List<Integer>> holders = new HashMap<>();
    tables.forEach(
        (pid, table) ->
            table
                .drmNodes()
                .forEach(
                    (descriptor, node) -> {
                      if (drmNodes.contains(node)) {
                        holders.computeIfAbsent(pid, key -> new ArrayList<>()).add(descriptor);
                      }
                    }));
    return holders;
  }

  private void scan() {
    Map<String, DescriptorTable> alive = new HashMap<>();
    for (String pid : Objects.requireNonNullElse(new File("/proc").list(), new String[0])) {
      if (Character.isDigit(pid.charAt(0)) && !pid.equals(self)) {
        DescriptorTable table =
            tables.computeIfAbsent(pid, key -> new DescriptorTable(Long.parseLong(key)));
        alive.put(pid, table);
        if (table.hasRun() && !table.readChanges()) {
          doubtful.add(pid);
        }
      }
    }
    tables = alive;
    doubtful.retainAll(alive.keySet());
    // Apart, so that one process with a huge table holds up no ordinary one.
    recheck(DescriptorTable::isSmall);
    recheck(table -> !table.isSmall());
  }

  private void recheck(Predicate<DescriptorTable> kind) {
    int left = RECHECKS;
    for (Iterator<String> next = doubtful.iterator(); next.hasNext() && left > 0; ) {
      DescriptorTable table = requireNonNull(tables.get(next.next()));
      if (kind.test(table)) {
        left -= table.recheck(left);
        if (left > 0) {
          next.remove();
        }
      }
    }
  }

  private static long memory(String pid, List<Integer> descriptors) {
    List<String> infos = new ArrayList<>();
    for (int descriptor : descriptors) {
      try {
        infos.add(
            Files.readString(
                Path.of("/proc", pid, "fdinfo", Integer.toString(descriptor)), ISO_8859_1));
      } catch (IOException e) {
        // It has been closed since the scan.
      }
    }
    return memory(infos);
  }

  /** Descriptors that were copied from one another are one client, and count once. */
  static long memory(List<String> infos) {
    Set<String> clients = new HashSet<>();
    long bytes = 0;
    for (String info : infos) {
      Matcher client = CLIENT_ID.matcher(info);
      if (!client.find() || clients.add(client.group(1))) {
        for (Matcher region = MEMORY.matcher(info); region.find(); ) {
          int powersOf1024 = region.group(2).isEmpty() ? 0 : "KMG".indexOf(region.group(2)) + 1;
          bytes += Long.parseLong(region.group(1)) << (10 * powersOf1024);
        }
      }
    }
    return bytes;
  }
}
