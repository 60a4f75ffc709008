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
    @Nullable String partition) {
  public static final Labels NONE = new Labels(null, null, null, null, null);

  public static Labels of(String jobId, Job.Owner owner) {
    return new Labels(jobId, null, owner.user(), owner.account(), owner.partition());
  }

  static Labels read(JsonFields json) throws IOException {
    return new Labels(
        json.textOrNull("job_id"),
        json.find("rank", Double.class).map(Double::intValue).orElse(null),
        json.textOrNull("user"),
        json.textOrNull("account"),
        json.textOrNull("partition"));
  }

  void write(JsonWriter json) {
    json.fieldIfPresent("rank", rank).fieldIfPresent("job_id", jobId).fieldIfPresent("user", user);
    json.fieldIfPresent("account", account).fieldIfPresent("partition", partition);
  }
}
