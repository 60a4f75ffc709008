package org.zesd.internal.report;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Job;

/** Whose a report is. What is null is left out of its JSON. */
public record Labels(
    @Nullable String jobId,
    @Nullable Integer rank,
    @Nullable String user,
    @Nullable String account,
    @Nullable String partition,
    @Nullable String hetJobId,
    @Nullable String command,
    @Nullable Integer exitCode,
    @Nullable Integer ranks) {
  public static final Labels NONE =
      new Labels(null, null, null, null, null, null, null, null, null);

  public static Labels of(String jobId, Job.Owner owner) {
    return new Labels(
        jobId,
        null,
        owner.user(),
        owner.account(),
        owner.partition(),
        owner.leader(),
        null,
        null,
        null);
  }

  static Labels read(JsonFields json) throws IOException {
    return new Labels(
        json.textOrNull("job_id"),
        json.find("rank", Double.class).map(Double::intValue).orElse(null),
        json.textOrNull("user"),
        json.textOrNull("account"),
        json.textOrNull("partition"),
        json.textOrNull("het_job_id"),
        json.textOrNull("command"),
        json.find("exit_code", Double.class).map(Double::intValue).orElse(null),
        json.find("ranks", Double.class).map(Double::intValue).orElse(null));
  }

  /** The parts of a heterogeneous job are one job. */
  public @Nullable String wholeJobId() {
    return hetJobId != null ? hetJobId : jobId;
  }

  void write(JsonWriter json) {
    json.fieldIfPresent("rank", rank).fieldIfPresent("job_id", jobId).fieldIfPresent("user", user);
    json.fieldIfPresent("account", account).fieldIfPresent("partition", partition);
    json.fieldIfPresent("het_job_id", hetJobId).fieldIfPresent("ranks", ranks);
    json.fieldIfPresent("command", command).fieldIfPresent("exit_code", exitCode);
  }
}
