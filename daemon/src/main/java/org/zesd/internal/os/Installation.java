package org.zesd.internal.os;

import java.nio.file.Path;
import java.util.Objects;

/** The folder that the launcher started us from. */
public final class Installation {
  private Installation() {}

  public static String version() {
    return Objects.requireNonNullElse(
        Installation.class.getPackage().getImplementationVersion(), "unknown");
  }

  public static Path file(String relative) {
    String home = System.getProperty("zesd.home");
    if (home == null) {
      throw new Failure("start zesd through its launcher, bin/zesd");
    }
    return Path.of(home, relative);
  }
}
