package org.zesd.l0;

import java.util.OptionalLong;

/** Bytes that have passed so far. The counters can wrap at any size, or fall in part. */
public final class Traffic {
  private final double in;
  private final double out;
  private final long timestamp;
  private final OptionalLong capacity;

  Traffic(
      StructCopy data,
      Struct.Member in,
      Struct.Member out,
      Struct.Member timestamp,
      OptionalLong capacity) {
    this.in = data.unsigned(in);
    this.out = data.unsigned(out);
    this.timestamp = data.number(timestamp);
    this.capacity = capacity;
  }

  /** Received by the device, or read from its memory. */
  public double inBytes() {
    return in;
  }

  /** Sent by the device, or written to its memory. */
  public double outBytes() {
    return out;
  }

  /** In a unit that depends on the driver. It is 0 where the call succeeds but counts nothing. */
  public long timestamp() {
    return timestamp;
  }

  public OptionalLong maxBytesPerSecond() {
    return capacity;
  }
}
