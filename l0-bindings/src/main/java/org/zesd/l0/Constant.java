package org.zesd.l0;

/** A value from the Level Zero headers, with the name that it has there. */
record Constant(String name, int value) {
  boolean isSetIn(int flags) {
    return (flags & value) != 0;
  }
}
