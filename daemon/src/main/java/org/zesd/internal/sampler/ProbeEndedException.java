package org.zesd.internal.sampler;

/** A probe that died, went silent or spoke nonsense. The message says which. */
final class ProbeEndedException extends Exception {
  ProbeEndedException(String message) {
    super(message, null, false, false);
  }
}
