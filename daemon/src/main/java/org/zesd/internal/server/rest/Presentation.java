package org.zesd.internal.server.rest;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Declaration;

/**
 * The settings that show in the outputs.
 *
 * @param metrics the least exposure that a reading needs to be a metric
 * @param listen the TCP address that is served, if any
 */
public record Presentation(
    Declaration.Exposure metrics,
    boolean showSerials,
    boolean showJobOwners,
    boolean jobOwnerLabels,
    Duration interval,
    @Nullable String listen,
    Path dataDir,
    Path jobsDir,
    Path jobsLog) {}
