package org.zesd.internal.server.http;

import java.nio.ByteBuffer;

/**
 * Measures each request's head as its bytes arrive, since Jetty's parser holds an unfinished one in
 * memory where no handler sees it. Bodies are refused, so a connection is one head after another.
 */
final class HeadMeter {
  static final int MAX_HEADERS = 48;
  private static final int SMALL_BYTES = 1024;

  private int bytes;
  private int lines;
  private boolean atLineStart = true;
  private boolean wasLarge;

  void scan(ByteBuffer buffer, int from) {
    for (int i = from; i < buffer.limit(); i++) {
      byte next = buffer.get(i);
      wasLarge |= ++bytes > SMALL_BYTES;
      if (next == '\n' && atLineStart) {
        bytes = 0;
        lines = 0;
      } else if (next == '\n') {
        lines++;
      }
      atLineStart = next == '\n' || (next == '\r' && atLineStart);
    }
  }

  /** Whether any head so far was large. The parser keeps the room that it needed. */
  boolean wasLarge() {
    return wasLarge;
  }

  boolean isInAHead() {
    return bytes > 0;
  }

  /** Of the head that is unfinished. Its first line is the request's own. */
  boolean hasTooManyHeaders() {
    return lines > MAX_HEADERS + 1;
  }
}
