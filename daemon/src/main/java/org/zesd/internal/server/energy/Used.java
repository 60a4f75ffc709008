package org.zesd.internal.server.energy;

import org.jspecify.annotations.Nullable;
import org.zesd.internal.report.DeviceReport;

/**
 * The energy of one card or tile between two times.
 *
 * @param reason why the joules are only a lower bound, or null if they are whole
 * @param startSlack how many of them come before the first sample in that time, and so are inferred
 * @param endSlack likewise, after the last sample
 */
public record Used(double joules, @Nullable String reason, double startSlack, double endSlack) {
  public static Used atLeast(double joules, String reason) {
    return new Used(Math.max(0, joules), reason, 0, 0);
  }

  public boolean isWhole() {
    return reason == null || reason.equals(DeviceReport.NEEDS_NO_COUNTER);
  }

  public boolean hasNoCounter() {
    return DeviceReport.NO_COUNTER.equals(reason) || DeviceReport.NEEDS_NO_COUNTER.equals(reason);
  }
}
