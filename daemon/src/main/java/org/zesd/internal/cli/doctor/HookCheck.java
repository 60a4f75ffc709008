package org.zesd.internal.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.zesd.internal.client.Client;
import org.zesd.internal.client.HttpReply;
import org.zesd.internal.client.Status;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Installation;
import org.zesd.internal.os.Machine;
import org.zesd.internal.os.Subprocess;
import org.zesd.internal.os.Text;

/**
 * Whether the prolog and the epilog have settings that agree with the daemon's, and what they make
 * of Slurm's numbers.
 */
final class HookCheck {
  private static final String LINK = "job hooks";

  private HookCheck() {}

  /** Nothing if all is well, since most nodes have no scheduler. */
  static List<CheckResult> of(Status daemon, Client client) {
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
    if (said.size() > 4) {
      results.add(numbers(said.get(3), said.get(4), said.subList(5, said.size()), client));
    }
    return results;
  }

  private static CheckResult numbers(
      String source, String fault, List<String> names, Client client) {
    String fix = "mend gres.conf, or set ZESD_GRES_DEVICES in /etc/zesd/jobs.conf";
    List<String> meanings = new ArrayList<>();
    boolean areAllKnown = true;
    for (String name : names) {
      Optional<String> card = name.equals("-") ? Optional.of("not Intel's") : card(name, client);
      if (card.isEmpty() && name.startsWith("gpu:")) {
        break;
      }
      areAllKnown &= card.isPresent();
      meanings.add(meanings.size() + " is " + card.orElse(name + ", which zesd does not know"));
    }
    String detail = fault.isEmpty() ? "by " + source + ", " + String.join("; ", meanings) : fault;
    return areAllKnown && fault.isEmpty()
        ? CheckResult.ok("Slurm's GPUs", detail)
        : CheckResult.warning("Slurm's GPUs", detail, fix);
  }

  private static Optional<String> card(String name, Client client) {
    try {
      HttpReply reply =
          client.ask(
              "/v1/devices/" + Client.pathPart(name.replaceFirst("^/dev/dri/(?!by-path)", "")),
              Duration.ofSeconds(10));
      JsonFields card = JsonFields.parse(reply.orFail().body().getBytes(UTF_8));
      return Optional.of(
          card.get("id", String.class)
              + Optional.ofNullable(card.textOrNull("bdf")).map(bdf -> " at " + bdf).orElse(""));
    } catch (Failure | IOException e) {
      return Optional.empty();
    }
  }

  /** The folder, the log, a wrong line and Slurm's GPUs, as the hooks' own program reads them. */
  private static List<String> settings() {
    ProcessBuilder command =
        new ProcessBuilder(Installation.file("lib/zesd-client").toString(), "-", "hook-settings");
    command
        .environment()
        .keySet()
        .retainAll(Set.of("ZESD_JOBS_CONF", "ZESD_FS_ROOT", "SLURM_CONF", "SLURMD_NODENAME"));
    try {
      return Subprocess.run(command, Duration.ofSeconds(30), 65_536)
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
