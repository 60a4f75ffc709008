package org.zesd.internal.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.zesd.internal.client.Client;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Installation;
import org.zesd.internal.os.Subprocess;
import org.zesd.internal.os.Text;
import org.zesd.internal.os.User;

/** What a bug report needs. It lists no processes and no owners of jobs. */
final class Bundle {
  private static final String LAST_DAY = "history?since=24h";
  private static final List<String> ROUTES =
      List.of(
          "status",
          "devices",
          "telemetry",
          "fabric",
          "events",
          "history",
          LAST_DAY,
          "topology.xml");
  private static final List<String> SYSTEM_FILES =
      List.of("/etc/os-release", "/proc/sys/kernel/osrelease");

  /** They are there for root, and if the daemon has --show-serials. */
  private static final Pattern SERIALS =
      Pattern.compile(
          "(\"(?:serial|board)_number\":\")(?:[^\"\\\\]|\\\\.)*"
              + "|(<info name=\"[^\"]*(?:Serial|BoardNumber|AssetTag|ProductUUID|Address|GUID|GID)"
              + "[^\"]*\" value=\")[^\"]*");

  /** The drivers' own lines, and those of errors on the bus. */
  private static final Pattern OF_A_GPU =
      Pattern.compile(
          "\\b(xe|i915|iaf|drm|mei_gsc|intel_vsec|intel_vpu|AER|DPC|DMAR)\\b|PCIe Bus Error");

  private final Map<String, String> files = new TreeMap<>();

  private boolean isForTheVendor;

  /** Keeps the cards' serial numbers from now on, and adds what the kernel has said of the GPUs. */
  void openForTheVendor() {
    isForTheVendor = true;
    if (User.UID != 0) {
      System.err.println("zesd: only root gets the serial numbers");
    }
    try {
      Subprocess log =
          Subprocess.run(
              new ProcessBuilder("dmesg", "--time-format=iso"), Duration.ofSeconds(30), 64 << 20);
      if (log.exitCode() != 0) {
        throw new IOException(log.firstErrorLine());
      }
      add(
          "kernel.log",
          log.output()
              .toString(UTF_8)
              .lines()
              .filter(OF_A_GPU.asPredicate())
              .map(line -> line + "\n")
              .collect(joining()));
    } catch (IOException e) {
      add("kernel.log.failed", Text.cause(e) + "\n");
      System.err.println(
          Text.printable("zesd: the bundle lacks the kernel's log: " + Text.cause(e)));
    }
  }

  void add(String name, String text) {
    files.put(
        name,
        isForTheVendor && name.equals("devices.json")
            ? text
            : SERIALS.matcher(text).replaceAll("$1$2removed"));
  }

  /** A refusal is kept as well, since it says why there is no more. */
  void addRepliesOf(Client daemon) {
    for (String route : ROUTES) {
      String name =
          route.equals(LAST_DAY)
              ? "history-day.json"
              : route.contains(".") ? route : route + ".json";
      try {
        add(name, daemon.ask("/v1/" + route, Duration.ofSeconds(10)).body());
      } catch (Failure failure) {
        add(name + ".failed", failure.what() + "\n");
      }
    }
  }

  void write(Path archive) {
    add("version", "zesd " + Installation.version() + " on Java " + Runtime.version() + "\n");
    for (String file : SYSTEM_FILES) {
      String name = file.substring(file.lastIndexOf('/') + 1);
      try {
        add(name, Files.readString(Path.of(file)));
      } catch (IOException e) {
        add(name + ".failed", Text.cause(e) + "\n");
      }
    }
    try {
      Path folder = Files.createTempDirectory("zesd-bundle");
      try {
        Files.write(archive, pack(folder));
      } finally {
        for (String name : files.keySet()) {
          Files.deleteIfExists(folder.resolve(name));
        }
        Files.delete(folder);
      }
    } catch (IOException e) {
      throw new Failure("cannot write " + archive, e);
    }
  }

  private byte[] pack(Path folder) throws IOException {
    List<String> command =
        new ArrayList<>(List.of("tar", "-cz", "--numeric-owner", "--transform=s,^,zesd-bundle/,"));
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
      command.add(file.getKey());
    }
    ProcessBuilder tar = new ProcessBuilder(command).directory(folder.toFile());
    Subprocess done = Subprocess.run(tar, Duration.ofSeconds(30), Integer.MAX_VALUE);
    if (done.exitCode() != 0) {
      throw new IOException(done.firstErrorLine());
    }
    return done.output().toByteArray();
  }
}
