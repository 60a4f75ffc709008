package org.zesd.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A file in sysfs. It stays open, since opening it costs several times what reading it does. */
public final class SysfsFile implements AutoCloseable {
  private final Path path;
  private final byte[] text = new byte[256];
  private @Nullable FileChannel file;

  public SysfsFile(Path path) {
    this.path = path;
  }

  /** Its text now, or an empty one. A file that has failed is opened anew the next time. */
  public String read() {
    try {
      if (file == null) {
        file = FileChannel.open(path);
      }
      // The kernel makes the text afresh at offset 0, and gives it whole in one read.

      return new String(text, 0, Math.max(0, file.read(ByteBuffer.wrap(text), 0)), UTF_8).strip();
    } catch (IOException e) {
      close();
      return "";
    }
  }

  /** Its value now, if that is a whole number. */
  public OptionalLong number() {
    try {
      return OptionalLong.of(Long.parseLong(read()));
    } catch (NumberFormatException e) {
      return OptionalLong.empty();
    }
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      // Nothing was written, so nothing is lost.
    }
    file = null;
  }
}
