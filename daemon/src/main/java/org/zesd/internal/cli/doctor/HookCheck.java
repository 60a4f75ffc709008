package org.zesd.internal.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.zesd.internal.client.Status;
import org.zesd.internal.os.Installation;
import org.zesd.internal.os.Machine;
import org.zesd.internal.os.Subprocess;
import org.zesd.internal.os.Text;

/** Whether the prolog and the epilog have settings that agree with the daemon's. */
final class HookCheck {
  private static final String LINK = "job hooks";

  private HookCheck() {}

  /** Nothing if all is well, since most nodes have no scheduler. */
  static List<CheckResult> of(Status daemon) {
    List<String> said = settings();
    if (said.size() < 3 || daemon.jobsLog() == null || daemon.jobsDir() == null) {
      return List.of();
    }
    List<CheckResult> results = new ArrayList<>();
    if (!said.get(2).isEmpty()) {
      results.add(
          CheckResult.warning(LINK, said.get(2), "mend that line; docs/jobs.md has the settings"));
    }
    differing("ZESD_JOBS_DIR", said.get(0), daemon.jobsDir()).ifPresent(results::add);
    differing("ZESD_JOBS_LOG", said.get(1), daemon.jobsLog()).ifPresent(results::add);
    return results;
  }

  /** The folder, the log and a wrong line, as the hooks' own program reads them. */
  private static List<String> settings() {
    ProcessBuilder command =
        new ProcessBuilder(Installation.file("lib/zesd-client").toString(), "-", "hook-settings");
    command.environment().keySet().retainAll(Set.of("ZESD_JOBS_CONF"));
    try {
      return Subprocess.run(command, Duration.ofSeconds(5), 16_384)
          .output()
          .toString(UTF_8)
          .lines()
          .toList();
    } catch (IOException e) {
      return List.of("", "", "their settings cannot be read: " + Text.cause(e));
    }
  }

  private static Optional<CheckResult> differing(String name, String ofHooks, String ofDaemon) {
    if (ofHooks.isEmpty()
        || Machine.onThisHost(Path.of(ofHooks)).normalize().equals(Path.of(ofDaemon).normalize())) {
      return Optional.empty();
    }
    return Optional.of(
        CheckResult.warning(
            LINK,
            "jobs.conf has " + name + "=" + ofHooks + ", and the daemon uses " + ofDaemon,
            "put that line into /etc/zesd/zesd.env, and restart zesd; docs/jobs.md says how to let it write there"));
  }
}
