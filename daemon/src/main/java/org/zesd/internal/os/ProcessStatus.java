package org.zesd.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The kernel's status file of a process. */
public final class ProcessStatus {
  private ProcessStatus() {}

  /** Each key with its tab-separated values; empty if the process has gone or is hidden. */
  public static Map<String, List<String>> of(String pid) {
    Map<String, List<String>> status = new HashMap<>();
    try (InputStream in = new FileInputStream("/proc/" + pid + "/status")) {
      // The kernel escapes a line feed in a process's name, but no other line break.
      for (String line : new String(in.readNBytes(8192), UTF_8).split("\n", -1)) {
        String[] pair = line.split(":\t", 2);
        if (pair.length == 2) {
          status.put(pair[0], List.of(pair[1].split("\t", -1)));
        }
      }
    } catch (IOException e) {
      return Map.of();
    }
    return status;
  }
}
