package org.zesd.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** Turns the bytes of a file that people edit into text. */
public final class TextFile {
  private TextFile() {}

  /** UTF-8, less any byte-order mark. The exception's message is a clause about "it". */
  public static String decode(byte[] bytes) throws IOException {
    String text = new String(bytes, UTF_8);
    if (text.indexOf('\0') >= 0) {
      throw new IOException("it is UTF-16 or not text; save it as UTF-8");
    }
    return text.replace("\ufeff", "");
  }
}
