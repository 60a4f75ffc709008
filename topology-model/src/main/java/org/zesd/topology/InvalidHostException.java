package org.zesd.topology;

/** A host topology that cannot be used. The message is one line with the cause and the fix. */
public final class InvalidHostException extends Exception {
  private static final String EXPORT_AGAIN = "export it again with: lstopo-no-graphics --of xml";

  InvalidHostException(String cause) {
    this(cause, EXPORT_AGAIN);
  }

  InvalidHostException(String cause, String fix) {
    super(cause + "; " + fix);
  }
}
