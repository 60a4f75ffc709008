package org.zesd.internal.cli.energy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.stream.Stream;
import org.zesd.internal.client.Client;

/** Lines that wait in a temporary file until they are written out, so that they take no memory. */
final class Spool implements AutoCloseable {
  private final FileChannel file;
  private final OutputStream out;
  private boolean empty = true;

  Spool() throws IOException {
    Path folder = Path.of(Objects.requireNonNullElse(Client.variable("TMPDIR"), "/tmp"));
    file =
        FileChannel.open(
            Files.createTempFile(folder, "zesd", ""),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    out = new BufferedOutputStream(Channels.newOutputStream(file));
  }

  /** The line brings its own end. */
  void add(byte[] line) throws IOException {
    empty = false;
    out.write(line);
  }

  boolean isEmpty() {
    return empty;
  }

  Stream<String> lines() throws IOException {
    out.flush();
    return new BufferedReader(Channels.newReader(file.position(0), UTF_8)).lines();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
