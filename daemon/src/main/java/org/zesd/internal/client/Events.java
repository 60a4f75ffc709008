package org.zesd.internal.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A reply of {@code /v1/events}. */
public record Events(boolean simulated, List<Entry> events) {
  /** One event. */
  public record Entry(
      long id,
      String time,
      String kind,
      String severity,
      @Nullable String device,
      String detail,
      List<String> jobs,
      long omitted) {}
}
