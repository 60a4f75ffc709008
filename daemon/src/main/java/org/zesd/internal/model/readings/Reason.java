package org.zesd.internal.model.readings;

/** Why a reading has no value. */
public enum Reason {
  UNSUPPORTED,
  FORBIDDEN,
  FAILED,
  IMPLAUSIBLE,
  STALE,
  ASLEEP,
  LOST,
  WARMING_UP,
  DISABLED,
  RESTING
}
