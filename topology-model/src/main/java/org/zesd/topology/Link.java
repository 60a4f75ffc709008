package org.zesd.topology;

/** A working Xe Link between two tiles, or two devices that have none. */
public final class Link {
  private final String a;
  private final String b;
  private final double bytesPerSecond;

  private Link(String a, String b, double bytesPerSecond) {
    this.a = a;
    this.b = b;
    this.bytesPerSecond = bytesPerSecond;
  }

  /** Takes the ids of the two ends, and what the link carries in each direction. */
  public static Link between(String a, String b, double bytesPerSecond) {
    return new Link(a, b, bytesPerSecond);
  }

  public String a() {
    return a;
  }

  public String b() {
    return b;
  }

  public double bytesPerSecond() {
    return bytesPerSecond;
  }
}
