package org.zesd.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.UUID;

/** The node that we run on, from the kernel and never from a name service. */
public final class Machine {
  /** If it cannot be read, every start counts as a new boot. */
  public static final String BOOT_ID =
      read("random/boot_id").orElseGet(() -> UUID.randomUUID().toString());

  private Machine() {}

  public static String name() {
    // A container's host name is not its node's.
    return Optional.ofNullable(System.getenv("ZESD_NODE_NAME"))
        .filter(name -> !name.isEmpty())
        .or(() -> read("hostname"))
        .orElse("unknown");
  }

  private static Optional<String> read(String setting) {
    try (InputStream in = new FileInputStream("/proc/sys/kernel/" + setting)) {
      return Optional.of(new String(in.readNBytes(256), UTF_8).strip());
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
