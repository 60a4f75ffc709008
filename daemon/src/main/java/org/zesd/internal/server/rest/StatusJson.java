package org.zesd.internal.server.rest;

import java.util.TreeMap;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.ProbeStatus;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.os.Installation;

/** How the daemon itself is doing. */
public final class StatusJson {
  private StatusJson() {}

  public static byte[] of(Snapshot snapshot, Presentation presentation) {
    ProbeStatus probe = snapshot.probe();
    return JsonWriter.document(
        json -> {
          json.field("version", Installation.version()).field("ready", snapshot.ready());
          json.field("simulated", probe.simulated());
          json.field("init_mode", probe.mode() == null ? "none" : probe.mode());
          json.objects(
              "init_attempts",
              new TreeMap<>(probe.attempts()).entrySet(),
              attempt -> {
                json.field("mode", attempt.getKey()).field("answer", attempt.getValue().answer());
                if (attempt.getValue().obstacle() != null) {
                  json.field("obstacle", attempt.getValue().obstacle());
                }
              });
          json.field("missing_libraries", probe.missingLibraries());
          json.field("ordinals", snapshot.numbering().source());
          json.field("probe_restarts", probe.restarts()).field("probe_pid", probe.pid());
          json.field("interval_seconds", presentation.interval().toMillis() / 1e3);
          json.field("listen", presentation.listen()).field("data_dir", presentation.dataDir());
          json.field("jobs_dir", presentation.jobsDir()).field("jobs_log", presentation.jobsLog());
          json.objects(
              "problems",
              snapshot.problems(),
              problem ->
                  json.field("code", problem.code())
                      .field("device", problem.device())
                      .field("detail", problem.detail()));
        });
  }
}
