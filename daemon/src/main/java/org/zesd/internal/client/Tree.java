package org.zesd.internal.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the commands use of {@code /v1/topology}. */
public record Tree(boolean simulated, Node root) {
  /** An hwloc object. */
  public record Node(
      String type,
      @Nullable String subtype,
      @Nullable String name,
      @Nullable String osIndex,
      @Nullable String pciBusid,
      @Nullable String cpus,
      @Nullable Double localMemory,
      List<Info> infos,
      List<Node> children) {}

  /** One of an object's info keys. */
  public record Info(String name, String value) {}
}
