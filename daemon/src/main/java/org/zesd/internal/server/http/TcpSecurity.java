package org.zesd.internal.server.http;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.SecretFile;

/** What protects TCP. Each part follows its files, and is null if it is off. */
public record TcpSecurity(@Nullable Supplier<SSLContext> tls, @Nullable Supplier<String> token) {
  /** Reads the files at once, so that a bad one stops the start. */
  public static TcpSecurity read(@Nullable Path cert, @Nullable Path key, @Nullable Path token) {
    return new TcpSecurity(
        cert == null || key == null
            ? null
            : new WatchedFiles<>(
                "TLS certificate", List.of(cert, key), () -> Pem.context(cert, key)),
        token == null
            ? null
            : new WatchedFiles<>("token", List.of(token), () -> SecretFile.token(token)));
  }
}
