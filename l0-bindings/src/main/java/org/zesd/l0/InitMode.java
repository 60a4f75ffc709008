package org.zesd.l0;

/** The two ways to start Sysman. A process gets one try: the other needs a new process. */
public enum InitMode {
  /** {@code zesInit}, which needs loader 1.9 and a driver from mid-2023. */
  ZES,
  /** {@code ZES_ENABLE_SYSMAN=1} before the first {@code zeInit}. Works on i915, not on xe. */
  LEGACY
}
