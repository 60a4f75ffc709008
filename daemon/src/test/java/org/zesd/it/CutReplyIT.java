package org.zesd.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A daemon that dies in the middle of a reply. */
class CutReplyIT extends Scenario {
  @ParameterizedTest
  @ValueSource(strings = {"topology --xml", "devices --json", "devices", "mark"})
  void halfAReplyIsAFailureAndIsNotPrinted(String command) throws IOException {
    Path socket = folder.resolve("zesd.sock");
    ServerSocketChannel server = closeLater(ServerSocketChannel.open(StandardProtocolFamily.UNIX));
    server.bind(UnixDomainSocketAddress.of(socket));
    new Thread(() -> answerByHalves(server)).start();

    Run.Result result =
        Run.of(LAUNCHER).args(command.split(" ", -1)).env("ZESD_SOCKET", socket).finish();

    assertThat(result.exitCode()).isNotZero();
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("cut short");
  }

  private static void answerByHalves(ServerSocketChannel server) {
    while (server.isOpen()) {
      try (SocketChannel client = server.accept()) {
        client.read(ByteBuffer.allocate(8192));
        client.write(UTF_8.encode("HTTP/1.1 200 OK\r\nContent-Length: 900\r\n\r\n{}"));
      } catch (IOException e) {
        // The test is over.
      }
    }
  }
}
