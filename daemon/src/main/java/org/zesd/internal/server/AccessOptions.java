package org.zesd.internal.server;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Failure;
import org.zesd.internal.server.http.Listen;
import org.zesd.internal.server.http.Tcp;
import org.zesd.internal.server.http.TcpSecurity;
import picocli.CommandLine.Option;

/** The flags of {@code zesd serve} that say who may ask. */
final class AccessOptions {
  @Option(
      names = "--socket-group",
      paramLabel = "GROUP",
      description = "Limit the socket and topology.xml to a group. --listen then defaults to none.")
  @Nullable String socketGroup;

  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "PEM certificate chain for TCP. Reloaded when it changes.")
  @Nullable Path tlsCert;

  @Option(names = "--tls-key", paramLabel = "FILE", description = "PEM key of that certificate.")
  @Nullable Path tlsKey;

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description = "Bearer token that TCP needs, except for /healthz and /readyz.")
  @Nullable Path tokenFile;

  /** Loopback admits every local user, which would undo the group. */
  @Nullable Listen defaultListen() {
    return socketGroup == null ? Listen.DEFAULT : null;
  }

  TcpSecurity security() {
    if ((tlsCert == null) != (tlsKey == null)) {
      throw new Failure("--tls-cert and --tls-key need each other; both can name one file");
    }
    return TcpSecurity.read(tlsCert, tlsKey, tokenFile);
  }

  /** What an administrator should know about this listener. */
  Optional<String> warning(Tcp tcp) {
    if (!tcp.isLoopback() && (tlsCert == null || tokenFile == null)) {
      return Optional.of(
          tcp.address()
              + " is beyond loopback and has "
              + (tokenFile != null
                  ? "no TLS, so the token can be overheard; see --tls-cert"
                  : (tlsCert == null ? "no TLS and " : "")
                      + "no token, so whoever reaches it can read it; see --token-file"));
    } else if (socketGroup != null && tokenFile == null) {
      return Optional.of(tcp.address() + " admits users outside --socket-group; see --token-file");
    }
    return Optional.empty();
  }
}
