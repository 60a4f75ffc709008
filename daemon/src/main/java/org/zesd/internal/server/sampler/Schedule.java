package org.zesd.internal.server.sampler;

import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Domain;

/**
 * What is read, and how often.
 *
 * @param idleInterval the period of a card that is idle, whoever asks; null to let it doze
 * @param expectedDevices how many GPUs the node should have, or 0
 */
public record Schedule(
    Set<Domain> domains, Duration interval, @Nullable Duration idleInterval, int expectedDevices) {}
