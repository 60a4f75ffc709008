package org.zesd.it;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** TLS from the PEM files that OpenSSL writes. */
class TlsIT extends Scenario {
  private record Pair(Path cert, Path key) {}

  private Pair pair(String name, String... keyCommand) throws IOException {
    Pair pair = new Pair(folder.resolve(name + ".crt"), folder.resolve(name + ".key"));
    Files.writeString(pair.key(), Run.of("openssl").args(keyCommand).output());
    Run.of(
            "openssl",
            "req",
            "-x509",
            "-subj",
            "/CN=" + name,
            "-addext",
            "subjectAltName=IP:127.0.0.1")
        .args("-key", pair.key().toString(), "-out", pair.cert().toString())
        .output();
    return pair;
  }

  private Zesd serving(Path cert, Path key) {
    return zesd("--simulate", "arc", "--tls-cert", cert.toString(), "--tls-key", key.toString());
  }

  private static void awaitCertificate(Zesd zesd, Pair trusted) {
    eventually(() -> assertThat(health(zesd, trusted)).isEqualTo("ok\n"));
  }

  private static String health(Zesd zesd, Pair trusted) {
    return Run.of("curl", "-sS", "--cacert", trusted.cert().toString(), zesd.url() + "/healthz")
        .finish()
        .out();
  }

  @Test
  void eachFormOfKeyIsReloadedAndABadPairIsNot() throws IOException {
    Pair first = pair("pkcs8", "genpkey", "-algorithm", "RSA");
    Path cert = Files.copy(first.cert(), folder.resolve("cert.pem"));
    Path key = Files.copy(first.key(), folder.resolve("key.pem"));
    Zesd zesd = serving(cert, key).launch();
    assertThat(zesd.url()).startsWith("https://");
    awaitCertificate(zesd, first);

    Pair rsa = pair("rsa", "genrsa", "-traditional");
    Files.copy(rsa.cert(), cert, REPLACE_EXISTING);
    eventually(
        () -> {
          assertThat(health(zesd, first)).isEqualTo("ok\n");
          assertThat(zesd.log()).contains("keeping the old TLS certificate", "is not the key of");
        });

    for (Pair next :
        List.of(
            rsa,
            pair("ec", "ecparam", "-genkey", "-name", "prime256v1"),
            pair("ed", "genpkey", "-algorithm", "ed25519"))) {
      Files.copy(next.cert(), cert, REPLACE_EXISTING);
      Files.writeString(key, "\uFEFF" + Files.readString(next.key()).replace("\n", "\r\n"));
      awaitCertificate(zesd, next);
    }

    String before = zesd.log();
    InetSocketAddress address =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), URI.create(zesd.url()).getPort());
    try (Crowd plain = new Crowd(address, 1, i -> Crowd.get("/healthz"))) {
      assertThat(plain.reply()).doesNotContain("200 OK");
    }
    assertThat(zesd.log()).isEqualTo(before);
  }

  @Test
  void filesThatCannotServeStopTheStart() throws IOException {
    Pair pair = pair("ec", "ecparam", "-genkey", "-name", "prime256v1");
    Path locked = folder.resolve("locked.key");
    Files.writeString(
        locked,
        Run.of(
                "openssl",
                "pkey",
                "-aes128",
                "-passout",
                "pass:secret",
                "-in",
                pair.key().toString())
            .output());

    assertThat(serving(pair.cert(), locked).command().finish().oneLineError(1))
        .contains("is encrypted", "openssl pkey");
    assertThat(serving(pair.key(), pair.cert()).command().finish().oneLineError(1))
        .contains("BEGIN CERTIFICATE");
    assertThat(zesd("--tls-cert", pair.cert().toString()).command().finish().oneLineError(1))
        .contains("--tls-key");
  }
}
