package org.zesd.internal.server.http;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A TCP address to serve, as {@code HOST:PORT}. Port 0 takes any free port. */
public record Listen(String host, int port) {
  public static final Listen DEFAULT = new Listen("127.0.0.1", 19836);

  static final int BACKLOG = 4096;
  private static final Pattern SYNTAX =
      Pattern.compile("(\\[[0-9a-fA-F:.]+]|[^:\\s]+):([0-9]{1,5})");

  /** Gives nothing for {@code none}. */
  public static Optional<Listen> parse(String text) {
    if (text.equals("none")) {
      return Optional.empty();
    }
    Matcher parts = SYNTAX.matcher(text);
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 0xffff) {
      throw new IllegalArgumentException(
          "'" + text + "' is neither HOST:PORT, such as " + DEFAULT + ", nor none");
    }
    return Optional.of(new Listen(parts.group(1), Integer.parseInt(parts.group(2))));
  }

  public ServerSocketChannel bind() throws IOException {
    InetSocketAddress address = new InetSocketAddress(host, port);
    if (address.isUnresolved()) {
      throw new IOException("no such host");
    }
    ServerSocketChannel channel = ServerSocketChannel.open();
    try {
      return channel.setOption(StandardSocketOptions.SO_REUSEADDR, true).bind(address, BACKLOG);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
