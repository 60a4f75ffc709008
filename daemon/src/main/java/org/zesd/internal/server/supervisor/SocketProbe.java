package org.zesd.internal.server.supervisor;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import org.zesd.internal.os.Text;

/** A probe that a service manager starts for our connection, so that we need no privilege. */
public final class SocketProbe implements ProbeLink {
  private final SocketChannel channel;

  private SocketProbe(SocketChannel channel) {
    this.channel = channel;
  }

  public static ProbeLink.Opener opener(Path socket) {
    return () -> {
      try {
        return new SocketProbe(SocketChannel.open(UnixDomainSocketAddress.of(socket)));
      } catch (IOException e) {
        throw new IOException(socket + ": " + Text.cause(e), e);
      }
    };
  }

  /** On Java 17 the streams of a channel share one lock, so a read would block every write. */
  @Override
  public InputStream replies() {
    return new BufferedInputStream(Channels.newInputStream(new Halves()));
  }

  @Override
  public OutputStream requests() {
    return Channels.newOutputStream(new Halves());
  }

  @Override
  public void stop() {
    try {
      channel.shutdownOutput();
    } catch (IOException e) {
      // It has ended already.
    }
  }

  @Override
  public String release() {
    try {
      channel.close();
    } catch (IOException e) {
      // There is nothing left to lose.
    }
    return "closed its socket";
  }

  private final class Halves implements ByteChannel {
    @Override
    public int read(ByteBuffer into) throws IOException {
      return channel.read(into);
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
      return channel.write(from);
    }

    @Override
    public boolean isOpen() {
      return channel.isOpen();
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
