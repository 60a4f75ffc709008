package org.zesd.internal.server.http;

/** What callers can hold at one time. The figures are chosen so that all of it fits in the heap. */
enum Limit {
  CONNECTIONS("connections", 1280, 1792),
  /** These cost several times the memory of a plain one. */
  TLS_CONNECTIONS("TLS connections", 256, 384),
  /** Connections past the limit, which are kept just long enough to be told so. */
  REFUSED_CONNECTIONS("refused connections", 64, 128),
  /** A connection's parser keeps the room that its largest request needed. */
  LARGE_HEADS("connections with requests over 1 KiB", 64, 96),
  STREAMS("event streams", 1024, 1536),
  WAITING("requests that wait for a sample", 1024, 1536),
  UNREAD_BYTES("bytes of unread replies", 6 << 20, 9 << 20);

  private final String what;

  /** For one user, or one TCP address. */
  final int each;

  /** For all users but root together, and again for all of TCP. */
  final int together;

  Limit(String what, int each, int together) {
    this.what = what;
    this.each = each;
    this.together = together;
  }

  Refusal refusal() {
    return new Refusal(
        503,
        "too many "
            + what
            + ": the limit is "
            + each
            + " for one user or address, and "
            + together
            + " for all");
  }
}
