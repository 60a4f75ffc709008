package org.zesd.internal.model;

/** The two ways to start Sysman. */
public enum InitMode {
  /** {@code zesInit}. */
  ZES,
  /** {@code ZES_ENABLE_SYSMAN=1}, and then {@code zeInit}. */
  LEGACY
}
