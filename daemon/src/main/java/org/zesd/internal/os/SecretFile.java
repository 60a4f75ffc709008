package org.zesd.internal.os;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads tokens and keys. No message quotes what is in the file. */
public final class SecretFile {
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_TOKEN = 4096;

  private SecretFile() {}

  public static String text(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new Failure(file + " is larger than 1 MiB, so it is no token, key or certificate");
      }
      return TextFile.decode(bytes);
    } catch (IOException e) {
      throw new Failure("cannot read " + file, e);
    }
  }

  /** The one word in the file. */
  public static String token(Path file) {
    String token = text(file).replace('\u00A0', ' ').strip();
    if (token.isEmpty()) {
      throw new Failure("the token file " + file + " is empty");
    } else if (token.length() > MAX_TOKEN || !token.chars().allMatch(c -> c > ' ' && c <= '~')) {
      throw new Failure(
          "the token file "
              + file
              + " must hold one word of at most "
              + MAX_TOKEN
              + " ASCII characters");
    }
    return token;
  }
}
