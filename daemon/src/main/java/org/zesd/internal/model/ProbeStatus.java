package org.zesd.internal.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the link to Level Zero stands.
 *
 * @param mode the init mode in use, if any works
 * @param attempts what each mode answered when it was last tried
 * @param pid the probe's, while there is one
 */
public record ProbeStatus(
    @Nullable InitMode mode,
    boolean simulated,
    Map<InitMode, InitAttempt> attempts,
    long restarts,
    @Nullable Long pid,
    List<Problem> problems,
    List<String> missingLibraries) {
  static final ProbeStatus STARTING =
      new ProbeStatus(null, false, Map.of(), 0, null, List.of(), List.of());
}
