package org.zesd.internal.server.energy;

import java.util.OptionalDouble;

/**
 * A total at a time between samples.
 *
 * @param guessed whether no sample is near enough to stand behind the amount
 * @param atLeast the amount at the last sample before that time
 * @param atMost the amount at the first sample after it, if there has been one
 * @param widthSeconds how far apart the samples are that the amount comes from, or 0
 */
public record Estimate(
    double amount,
    double unmeasuredSeconds,
    boolean guessed,
    double atLeast,
    OptionalDouble atMost,
    double widthSeconds) {}
