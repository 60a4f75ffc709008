package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.zesd.internal.server.http.Listen;

/** A mistake gives one clear line and a non-zero exit. */
class BadUsageIT extends Scenario {
  @ParameterizedTest
  @CsvSource({
    "--frobnicate,       2, --frobnicate",
    "--interval=5,       2, from 100ms to 60s",
    "--interval=61s,     2, from 100ms to 60s",
    "--listen=19836,     2, HOST:PORT",
    "--loader=,          2, empty",
    "--init=maybe,       2, --init",
    "--simulate=summit,  1, aurora",
    "--host-xml=/no/xml, 1, no such file",
    "--run-dir=/proc/x,  1, /proc/x",
  })
  void aBadFlag(String flag, int exitCode, String cause) {
    assertThat(zesd(flag).command().finish().oneLineError(exitCode)).contains(cause);
  }

  @Test
  void aBadVariableIsNamed() {
    assertThat(zesd().env("ZESD_INTERVAL", "soon").command().finish().oneLineError(2))
        .contains("ZESD_INTERVAL");
  }

  @Test
  void aMalformedNodeFile() {
    NodeFile node = node("aurora", "[device *]", "load = heavy");

    assertThat(simulate(node).command().finish().oneLineError(1)).contains("test.node:3", "load");
  }

  @Test
  void aNamedPortInUse() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + taken.getLocalPort();

      assertThat(zesd("--listen", address).command().finish().oneLineError(1))
          .contains(address, "in use");
    }
  }

  @Test
  void theDefaultPortInUseIsOnlyAProblem() {
    try (ServerSocketChannel taken = Listen.DEFAULT.bind()) {
      assertThat(taken.isOpen()).isTrue();
      assertOnlyAProblem();
    } catch (IOException alreadyTaken) {
      assertOnlyAProblem();
    }
  }

  private void assertOnlyAProblem() {
    Zesd zesd = zesd("--simulate", "laptop").env("ZESD_LISTEN", "").launch();
    eventually(() -> assertThat(zesd.curl("/v1/status").output()).contains("listen_failed"));
  }

  @Test
  void aClientWithoutADaemon() {
    assertThat(zesd().client("devices").finish().oneLineError(1))
        .contains("no daemon answers", "zesd serve");
  }

  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.1:19836", "http://127.0.0.1:99999", "http://a b"})
  void aBadUrl(String url) {
    assertThat(Run.of(LAUNCHER, "devices", "--url", url).finish().oneLineError(1))
        .contains("http://HOST:PORT");
  }

  @Test
  void aNodeFileWithBareCarriageReturnsIsNotReadAsOneComment() throws IOException {
    Path file = Files.writeString(folder.resolve("mac.node"), "# mine\rinclude = arc\r");
    assertThat(zesd("--simulate", file.toString()).command().finish().oneLineError(1))
        .contains("carriage return");
  }
}
