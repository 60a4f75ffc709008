package org.zesd.internal.probe;

import com.sun.jna.Native;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.zesd.internal.probe.kernel.Libc;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;
import org.zesd.internal.wire.SampleCodec;

/** The stream to the server, moved off stdin and stdout, where drivers and dying JVMs write. */
final class PrivateStream {
  private static final int F_DUPFD_CLOEXEC = 1030;
  private static final int FIRST_PRIVATE_DESCRIPTOR = 10;
  private static final int CHUNK_BYTES = 512;

  private static final int O_RDWR = 2;
  private static final int ACTIVATED_SOCKET = 3;
  private static final boolean ACTIVATED =
      Long.toString(ProcessHandle.current().pid()).equals(System.getenv("LISTEN_PID"));

  private final int input =
      Libc.fcntl(ACTIVATED ? ACTIVATED_SOCKET : 0, F_DUPFD_CLOEXEC, FIRST_PRIVATE_DESCRIPTOR);
  private final int output =
      Libc.fcntl(ACTIVATED ? ACTIVATED_SOCKET : 1, F_DUPFD_CLOEXEC, FIRST_PRIVATE_DESCRIPTOR);
  private final InputStream requests = new BufferedInputStream(new Input(), CHUNK_BYTES);
  private final OutputStream replies = new Output();
  private final SampleCodec codec = new SampleCodec();

  PrivateStream() {
    int nothing = Libc.open("/dev/null", O_RDWR);
    // inetd, and systemd by default, put the socket on stderr too.
    if (isSameFile(2, output)) {
      Libc.dup2(nothing, 2);
    }
    Libc.dup2(nothing, 0);
    Libc.dup2(2, 1);
  }

  static boolean isATerminal() {
    return !ACTIVATED && Libc.isatty(0) == 1;
  }

  private static boolean isSameFile(int one, int other) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/" + one))
          .equals(Files.readSymbolicLink(Path.of("/proc/self/fd/" + other)));
    } catch (IOException e) {
      return false;
    }
  }

  Request receive() throws IOException {
    return Request.readFrom(requests);
  }

  /** Ends the process if the server is gone. */
  synchronized void send(Reply reply) {
    try {
      reply.writeTo(replies, codec);
    } catch (IOException e) {
      Libc._exit(0);
    }
  }

  private final class Input extends InputStream {
    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      byte[] chunk = new byte[length];
      int count = retry(() -> Libc.read(input, chunk, length));
      System.arraycopy(chunk, 0, into, offset, count);
      return count == 0 ? -1 : count;
    }
  }

  private final class Output extends OutputStream {
    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] from, int offset, int length) throws IOException {
      for (int done = 0; done < length; ) {
        byte[] rest = Arrays.copyOfRange(from, offset + done, offset + length);
        done += retry(() -> Libc.write(output, rest, rest.length));
      }
    }
  }

  private static int retry(LongSupplier call) throws IOException {
    while (true) {
      long count = call.getAsLong();
      if (count >= 0) {
        return (int) count;
      } else if (Native.getLastError() != Libc.EINTR) {
        throw new IOException("errno " + Native.getLastError());
      }
    }
  }
}
