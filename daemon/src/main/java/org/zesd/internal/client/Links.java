package org.zesd.internal.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the commands use of {@code /v1/fabric}. */
public record Links(boolean simulated, List<Link> links, List<Port> ports) {
  /** All the cables between two tiles. */
  public record Link(
      String a,
      String b,
      String status,
      boolean inDoubt,
      @Nullable Double bandwidthBytesPerSecond) {}

  /** A port, named by the tile that it is on. */
  public record Port(String id) {}
}
