package org.zesd.internal.probe.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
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

/**
 * Finds the processes that hold a DRM node, for all devices at once. The work follows what has
 * changed since the last scan, and not the number of descriptors on the node.
 */
public final class GpuClients {
  /** The devices of one round share a scan. */
  private static final long SHARED_NANOS = Duration.ofMillis(250).toNanos();

  /** How many descriptors a scan reads again, in case a number has been closed and used anew. */
  private static final int RECHECKS = 500;

  private static final int MAX_FDINFO_BYTES = 4096;

  /** The probe is no client, and always has many descriptors that might have changed. */
  private final String self = Long.toString(ProcessHandle.current().pid());

  private Map<String, DescriptorTable> tables = new HashMap<>();

  /** The pids that wait to be read again, the longest wait first. */
  private final Set<String> doubtful = new LinkedHashSet<>();

  private long scannedNanos = System.nanoTime() - SHARED_NANOS;

  /**
   * The clients of each process that holds one of these nodes. One that was duplicated or inherited
   * counts once, for the process with the lowest pid.
   */
  public Map<Long, List<DrmClient>> of(List<String> drmNodes, boolean integrated) {
    // Outside the lock, since these files are the kernel driver's and can hang with their card.
    Map<Long, List<String>> infos = new TreeMap<>();
    holders(drmNodes)
        .forEach(
            (pid, descriptors) ->
                infos.put(
                    Long.valueOf(pid),
                    descriptors.stream().map(descriptor -> fdinfo(pid, descriptor)).toList()));
    return distinct(infos, integrated);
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

  private static String fdinfo(String pid, int descriptor) {
    try (InputStream in = new FileInputStream("/proc/" + pid + "/fdinfo/" + descriptor)) {
      return new String(in.readNBytes(MAX_FDINFO_BYTES), ISO_8859_1);
    } catch (IOException e) {
      return ""; // It has been closed since the scan.
    }
  }

  static Map<Long, List<DrmClient>> distinct(
      Map<Long, List<String>> infosByPid, boolean integrated) {
    Set<String> seen = new HashSet<>();
    Map<Long, List<DrmClient>> clients = new TreeMap<>();
    infosByPid.forEach(
        (pid, infos) ->
            clients.put(
                pid,
                infos.stream()
                    .flatMap(info -> DrmClient.parse(info, integrated).stream())
                    .filter(client -> seen.add(client.id()))
                    .toList()));
    return clients;
  }
}
