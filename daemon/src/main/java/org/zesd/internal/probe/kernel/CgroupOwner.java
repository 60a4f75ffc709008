package org.zesd.internal.probe.kernel;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Whose a process is, by its cgroup. Only the outermost owner on the path is believed, since an
 * owner can invent any name below its own.
 *
 * @param name a job's id or SLUID, a pod's UID, a container's id, or a service's name
 */
record CgroupOwner(Kind kind, String name) {
  /** The more telling come first. */
  enum Kind {
    JOB,
    POD,
    DOCKER,
    PODMAN,
    SERVICE
  }

  /** Folders that only root makes. A reader in a cgroup namespace sees those above it as "..". */
  private static final String ABOVE =
      "(?:/(?:\\.\\.|(?!user[.-])[^/]+\\.slice|kubelet|kubepods|besteffort|burstable))*/";

  private static final String BELOW = "(?:/.*)?";
  private static final String ID = "([0-9a-f]{64})";

  /** Below a user's own, a name is only a label. */
  private static final String ANYWHERE = ".*/";

  private static final List<Map.Entry<Pattern, Kind>> PATHS =
      List.of(
          path(ABOVE + "[^/]*slurmstepd\\.scope/(?:job_([0-9]+)|(s[0-9A-Z]{13}))", Kind.JOB),
          path(ABOVE + "slurm(?:_[^/]+)?/uid_[0-9]+/job_([0-9]+)", Kind.JOB),
          path(ABOVE + "(?!user@)[^/]*pbs[^/]*\\.service/jobid/([^/]+)", Kind.JOB),
          path(ABOVE + "(?:[a-z-]*kubepods[a-z-]*-)?pod([0-9a-f_-]{32,36})(?:\\.slice)?", Kind.POD),
          path(ANYWHERE + "docker[/-]" + ID + "(?:\\.scope)?", Kind.DOCKER),
          path(ANYWHERE + "libpod-" + ID + "(?:\\.scope)?", Kind.PODMAN),
          path(ANYWHERE + "(?!user@)([^/]+\\.service)", Kind.SERVICE));

  private static Map.Entry<Pattern, Kind> path(String pattern, Kind kind) {
    return Map.entry(Pattern.compile(pattern + BELOW), kind);
  }

  /** Takes the text of /proc/PID/cgroup, which under version 1 has a line for each controller. */
  static Optional<CgroupOwner> of(String cgroups) {
    List<String> paths =
        cgroups
            .lines()
            .map(line -> line.split(":", 3))
            .filter(parts -> parts.length == 3)
            .map(parts -> parts[2])
            .distinct()
            .toList();
    for (Map.Entry<Pattern, Kind> known : PATHS) {
      for (String path : paths) {
        Matcher found = known.getKey().matcher(path);
        if (found.matches()) {
          String name = found.group(1) != null ? found.group(1) : found.group(2);
          return Optional.of(
              new CgroupOwner(
                  known.getValue(), known.getValue() == Kind.POD ? name.replace('_', '-') : name));
        }
      }
    }
    return Optional.empty();
  }
}
