package org.zesd.internal.server.http;

import java.nio.channels.ServerSocketChannel;

/**
 * A bound TCP listener.
 *
 * @param host as {@code --listen} names it
 */
public record Tcp(String host, ServerSocketChannel channel, TcpSecurity security) {
  public boolean isLoopback() {
    return channel.socket().getInetAddress().isLoopbackAddress();
  }

  public String address() {
    return new Listen(host, channel.socket().getLocalPort()).toString();
  }

  public String url() {
    return (security.tls() == null ? "http://" : "https://") + address();
  }
}
