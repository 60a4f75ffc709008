package org.zesd.internal.model;

/** Level Zero's two ways of numbering tiles, as {@code ZE_FLAT_DEVICE_HIERARCHY} names them. */
public enum Hierarchy {
  COMPOSITE,
  FLAT
}
