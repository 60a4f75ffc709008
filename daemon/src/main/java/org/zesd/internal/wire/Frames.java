package org.zesd.internal.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.zesd.internal.os.Installation;

/** Tells builds apart whose frames may differ, as when zesd is upgraded under a running server. */
public final class Frames {
  /** The release, with the digest that the build has made of the frames' sources. */
  public static final String VERSION = Installation.version() + "+" + digest();

  private Frames() {}

  private static String digest() {
    try (InputStream in = requireNonNull(Frames.class.getResourceAsStream("frames.digest"))) {
      return new String(in.readAllBytes(), US_ASCII);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
