package org.zesd.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Many clients at once, which send any bytes and read only when told to. */
final class Crowd implements AutoCloseable {
  private final List<SocketChannel> clients = new ArrayList<>();

  Crowd(SocketAddress daemon, int count, IntFunction<String> request) throws IOException {
    for (int i = 0; i < count; i++) {
      clients.add(SocketChannel.open(daemon));
    }
    for (int i = 0; i < count; i++) {
      try {
        clients.get(i).write(ISO_8859_1.encode(request.apply(i)));
      } catch (IOException e) {
        // A client far past a limit is cut off, which its empty reply shows.
      }
    }
  }

  /** Holds SOCKET COUNT PATH open until its input ends, so that another user can do so. */
  public static void main(String[] arguments) throws IOException {
    SocketAddress socket = UnixDomainSocketAddress.of(arguments[0]);
    try (Crowd crowd = new Crowd(socket, Integer.parseInt(arguments[1]), i -> get(arguments[2]))) {
      System.out.println("holding " + crowd.clients.size());
      System.in.readAllBytes();
    }
  }

  static String get(String path, String... headers) {
    return "GET " + path + " HTTP/1.1\r\nHost: localhost\r\n" + String.join("", headers) + "\r\n";
  }

  /** The status that each client got; none for one that was cut off. */
  List<String> statuses() {
    return clients.stream()
        .map(client -> read(client, "HTTP/1.1 200".length()).replace("HTTP/1.1 ", ""))
        .toList();
  }

  /** What the first client gets until the daemon hangs up. */
  String reply() {
    return read(clients.get(0), 1 << 16);
  }

  private static String read(SocketChannel client, int most) {
    ByteBuffer bytes = ByteBuffer.allocate(most);
    try {
      boolean open = true;
      while (open && bytes.hasRemaining()) {
        open = client.read(bytes) >= 0;
      }
    } catch (IOException e) {
      // A reset ends a reply too.
    }
    return ISO_8859_1.decode(bytes.flip()).toString();
  }

  @Override
  public void close() throws IOException {
    for (SocketChannel client : clients) {
      client.close();
    }
  }
}
