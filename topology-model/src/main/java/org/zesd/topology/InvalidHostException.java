package org.zesd.topology;

/** A host topology that cannot be used. The message is one line with the cause and the fix. */
public final class InvalidHostException extends Exception {
  private static final String EXPORT_AGAIN = "export it again with: lstopo-no-graphics --of xml";

  private final boolean ofAnotherVersion;

  InvalidHostException(String cause) {
    this(cause, EXPORT_AGAIN);
  }

  InvalidHostException(String cause, String fix) {
    this(cause, fix, false);
  }

  private InvalidHostException(String cause, String fix, boolean ofAnotherVersion) {
    super(cause + "; " + fix);
    this.ofAnotherVersion = ofAnotherVersion;
  }

  static InvalidHostException ofVersion(String version) {
    return new InvalidHostException(
        "it is hwloc XML version " + version + ", which takes hwloc to read",
        "convert it with: lstopo-no-graphics -i OLD.xml --whole-io NEW.xml",
        true);
  }

  /** Whether it is hwloc XML of a version that hwloc itself may be able to convert. */
  public boolean isOfAnotherVersion() {
    return ofAnotherVersion;
  }
}
