package org.zesd.internal.model;

import java.util.OptionalDouble;

/**
 * What a running job uses of one card or tile. On one that is shared, the figures are its own.
 *
 * @param shareJoules what has been booked to it so far, which never falls
 * @param shareWatts its share of the present power
 */
public record JobUse(
    Job job,
    Target target,
    OptionalDouble shareJoules,
    OptionalDouble shareWatts,
    OptionalDouble utilization,
    OptionalDouble memoryBytes) {}
