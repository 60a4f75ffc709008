package org.zesd.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * Something that an administrator should know of, for as long as it lasts.
 *
 * @param device the id of the device that it concerns, if any
 */
public record Problem(ProblemCode code, @Nullable String device, String detail) {
  public static Problem of(ProblemCode code, String detail) {
    return new Problem(code, null, detail);
  }
}
