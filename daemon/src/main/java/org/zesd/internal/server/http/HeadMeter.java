package org.zesd.internal.server.http;

import java.nio.ByteBuffer;

/**
 * Measures each request's head as its bytes arrive, since Jetty's parser holds an unfinished one in
 * memory where no handler sees it. A connection is one head after another, up to a POST, which has
 * a body and ends the connection.
 */
final class HeadMeter {
  static final int MAX_HEADERS = 48;
  private static final int SMALL_BYTES = 1024;

  private int bytes;
  private int lines;
  private boolean atLineStart = true;
  private boolean wasLarge;
  private boolean isPost;
  private boolean inBody;

  void scan(ByteBuffer buffer, int from) {
    for (int i = from; i < buffer.limit() && !inBody; i++) {
      byte next = buffer.get(i);
      // Any other method with this initial is refused, which ends the connection too.
      isPost = bytes == 0 ? next == 'P' : isPost;
      wasLarge |= ++bytes > SMALL_BYTES;
      if (next == '\n' && atLineStart) {
        inBody = isPost;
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
