package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Who may connect, and what each may see. */
class AccessIT extends Scenario {
  private static final String TOKEN = "correct-horse-4711";
  private static final List<String> MEMBER =
      List.of("setpriv", "--reuid=65534", "--regid=65534", "--groups=4711");

  @Test
  void processesAreShownToTheirOwnerAndRoot() {
    Process theirs = Run.of("cat").under(asNobody()).start(folder.resolve("cat.log"));
    closeLater(theirs::destroyForcibly);
    String mine = Long.toString(ProcessHandle.current().pid());
    Zesd zesd =
        simulate(
                node(
                    "aurora",
                    "[device 0000:18:00.0]",
                    "processes = " + mine + ":7000," + theirs.pid() + ":9000"),
                "--metrics",
                "full")
            .start();

    eventually(
        () -> assertThat(pids(zesd, List.of())).containsExactlyInAnyOrder(mine, "" + theirs.pid()));
    assertThat(pids(zesd, asNobody())).containsExactly("" + theirs.pid());
    assertThat(pids(zesd, List.of("setpriv", "--reuid=4711"))).isEmpty();
    assertThat(zesd.refusal("/v1/devices/ze0/processes", 403)).contains("Unix socket");
    assertThat(zesd.text("/v1/telemetry") + zesd.text("/metrics"))
        .doesNotContain("\"pid\"", "pid=", "\"cat\"");
  }

  private static List<String> pids(Zesd zesd, List<String> user) {
    return column(
        parse(zesd.curl("/v1/devices/ze0/processes", "--fail").under(user).output())
            .get("processes"),
        "pid");
  }

  @Test
  void aGroupHasTheSocketAndTheFileToItself() throws IOException {
    List<String> nobody = asNobody();
    Zesd zesd = zesd("--simulate", "arc", "--socket-group", "4711").env("ZESD_LISTEN", "");
    chmod(Files.createDirectory(zesd.runFolder()), "rwxr-xr-x");
    chmod(Files.writeString(zesd.xml(), "of an earlier daemon"), "rw-r--r--");
    zesd.under(List.of("sh", "-c", "umask 0; exec \"$@\"", "sh")).launch();

    assertThat(Run.of("cat", zesd.xml().toString()).under(nobody).finish().err())
        .contains("denied");
    eventually(() -> assertThat(zesd.curl("/readyz").under(MEMBER).output()).isEqualTo("ok\n"));
    assertThat(zesd.url()).isNull();
    assertThat(zesd.curl("/healthz").under(nobody).finish().exitCode()).isEqualTo(7);
    assertThat(Run.of("cat", zesd.xml().toString()).under(MEMBER).output()).contains("ze0");
    assertThat(
            Run.of("stat", "-c", "%a %g", zesd.socket().toString(), zesd.xml().toString()).output())
        .isEqualTo("660 4711\n640 4711\n");
  }

  private String refusal(String... flags) {
    return zesd(flags).command().under(List.of("timeout", "20")).finish().oneLineError(1);
  }

  @Test
  void aRunFolderThatOthersControlIsRefused() throws IOException {
    Path open = Files.createDirectory(folder.resolve("open"));
    chmod(open, "rwxrwxrwx");
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("open"));

    assertThat(refusal("--run-dir", link + "/run")).contains("other users can write to " + open);
    assertThat(open).isEmptyDirectory();
    Run.of("chmod", "+t", open.toString()).output();
    assertThat(refusal("--run-dir", open.toString())).contains("other users can write to it");
    assertThat(refusal("--socket-group", "no-such-group")).contains("no group no-such-group");
  }

  @Test
  void noLinkInTheRunFolderIsFollowed() throws IOException {
    Zesd zesd = zesd("--simulate", "arc");
    chmod(Files.createDirectory(zesd.runFolder()), "rwxr-xr-x");
    Path victim = Files.writeString(folder.resolve("victim"), "untouched");
    for (String name :
        List.of(
            "topology.xml", ".topology.xml.new", "zesd.sock", "ledger.simulated", "zesd.lock")) {
      Files.createSymbolicLink(zesd.runFolder().resolve(name), victim);
    }

    assertThat(refusal()).contains("zesd.lock in it is a link");
    Files.delete(zesd.runFolder().resolve("zesd.lock"));
    zesd.start();

    assertThat(victim).hasContent("untouched");
    assertThat(zesd.xml()).content().contains("ze0");
  }

  @Test
  void tcpNeedsTheTokenAndALoopbackName() throws IOException {
    Path file = Files.writeString(folder.resolve("token"), "\uFEFF " + TOKEN + " \r\n\r\n");
    Zesd zesd =
        simulate(
                node("arc", "[device 0000:03:00.0]", "serial = CARD-4711"),
                "--show-serials",
                "--token-file",
                file.toString())
            .start();

    assertThat(zesd.text("/healthz")).isEqualTo("ok\n");
    assertThat(zesd.refusal("/metrics", 401)).contains("token is needed");
    assertThat(zesd.get("/nowhere").headers().firstValue("WWW-Authenticate")).hasValue("Bearer");
    assertThat(Run.of("curl", "-sS", "--path-as-is", zesd.url() + "/healthz/../metrics").output())
        .contains("token is needed");
    assertThat(status(zesd, TOKEN + "x")).isEqualTo(401);
    assertThat(status(zesd, TOKEN.substring(0, 5))).isEqualTo(401);
    assertThat(status(zesd, TOKEN)).isEqualTo(200);
    assertThat(
            zesd.client("run", "--url", zesd.url(), "--token-file", file.toString(), "--", "true")
                .finish()
                .succeeded()
                .err())
        .contains("ze0");
    assertThat(zesd.curl("/v1/devices", "-H", "Host: any.example").output()).contains("CARD-4711");
    assertThat(
            zesd.client("devices", "--url", zesd.url(), "--token-file", file.toString()).output())
        .contains("ze0");
    assertThat(zesd.client("devices", "--url", zesd.url()).finish().oneLineError(1))
        .contains("--token-file");
    assertThat(withHost(zesd, "localhost.example")).contains("421", "Host header");
    assertThat(withHost(zesd, "[::1]:80") + withHost(zesd, "LOCALHOST")).isEqualTo("ok\nok\n");

    Files.writeString(file, "rotated");
    eventually(() -> assertThat(status(zesd, "rotated")).isEqualTo(200));
    assertThat(status(zesd, TOKEN)).isEqualTo(401);
    assertThat(zesd.log()).doesNotContain(TOKEN, "rotated", "CARD-4711", "beyond loopback");
  }

  private static int status(Zesd zesd, String token) {
    return zesd.get("/metrics", "Authorization", "bearer " + token).statusCode();
  }

  private static String withHost(Zesd zesd, String host) {
    return Run.of("curl", "-sS", "-H", "Host: " + host, zesd.url() + "/healthz").output();
  }

  @Test
  void aTokenFileMustHoldOneWord() throws IOException {
    Path file = Files.writeString(folder.resolve("token"), "\uFEFF\r\n");
    assertThat(refusal("--token-file", file.toString())).contains("is empty");

    Files.writeString(file, TOKEN + "\nsecond\n");
    assertThat(refusal("--token-file", file.toString())).contains("one word").doesNotContain(TOKEN);
    Run client =
        Run.of(LAUNCHER, "mark", "--url", shared("arc").url(), "--token-file", file.toString());
    assertThat(client.finish().oneLineError(1)).contains("one ASCII word").doesNotContain(TOKEN);

    Files.writeString(file, TOKEN, StandardCharsets.UTF_16);
    assertThat(refusal("--token-file", file.toString())).contains("it is UTF-16");
    assertThat(client.finish().oneLineError(1)).contains("it is UTF-16");
  }

  @Test
  void listeningBeyondLoopbackWithoutTlsIsWarnedOf() throws IOException {
    Path file = Files.writeString(folder.resolve("token"), TOKEN);

    Zesd zesd =
        zesd("--simulate", "arc", "--listen", "0.0.0.0:0", "--token-file", file.toString())
            .launch();

    assertThat(zesd.log()).containsOnlyOnce("beyond loopback and has no TLS");
  }
}
