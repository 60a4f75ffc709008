package org.zesd.internal.snapshot;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The topology as hwloc XML, or why there is none. One instance lasts until the topology changes.
 */
public final class Export {
  private final byte @Nullable [] xml;
  private final String whyNone;

  private Export(byte @Nullable [] xml, String whyNone) {
    this.xml = xml;
    this.whyNone = whyNone;
  }

  public static Export of(byte[] xml) {
    return new Export(xml, "");
  }

  public static Export none(String why) {
    return new Export(null, why);
  }

  public Optional<byte[]> xml() {
    return Optional.ofNullable(xml);
  }

  public String whyNone() {
    return whyNone;
  }
}
