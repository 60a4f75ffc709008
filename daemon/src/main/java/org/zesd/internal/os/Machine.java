package org.zesd.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** The node that we run on, from the kernel and never from a name service. */
public final class Machine {
  /** If it cannot be read, every start counts as a new boot. */
  public static final String BOOT_ID =
      read("sys/kernel/random/boot_id").orElseGet(() -> UUID.randomUUID().toString());

  private Machine() {}

  public static String name() {
    // A container's host name is not its node's.
    return Optional.ofNullable(System.getenv("ZESD_NODE_NAME"))
        .filter(name -> !name.isEmpty())
        .or(() -> read("sys/kernel/hostname"))
        .orElse("unknown");
  }

  /** Replaces {@code %h} with the node's name. */
  public static Path onThisHost(Path path) {
    return Path.of(path.toString().replace("%h", name().replace('/', '_')));
  }

  /** Unlike the monotonic clock, this counts the time for which the node was suspended. */
  public static Instant bootedAt() {
    double seconds =
        read("uptime")
            .map(text -> Double.valueOf(text.split(" ", -1)[0]))
            .orElse(System.nanoTime() / 1e9);
    return Instant.now().minusMillis((long) (seconds * 1e3));
  }

  private static Optional<String> read(String setting) {
    try (InputStream in = new FileInputStream("/proc/" + setting)) {
      return Optional.of(new String(in.readNBytes(256), UTF_8).strip());
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
