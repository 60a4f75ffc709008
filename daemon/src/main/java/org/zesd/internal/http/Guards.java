package org.zesd.internal.http;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.SecretFile;

/** What protects TCP. Each part follows its files, and is null if it is off. */
public record Guards(@Nullable Supplier<SSLContext> tls, @Nullable Supplier<String> token) {
  /** Reads the files at once, so that a bad one stops the start. */
  public static Guards read(@Nullable Path cert, @Nullable Path key, @Nullable Path token) {
    return new Guards(
        cert == null || key == null
            ? null
            : new Reloaded<>("TLS certificate", List.of(cert, key), () -> Pem.context(cert, key)),
        token == null
            ? null
            : new Reloaded<>("token", List.of(token), () -> SecretFile.token(token)));
  }
}
