package org.zesd.internal.report;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;

/** Whose a report is. What is null is left out of its JSON. */
public record Labels(@Nullable String jobId, @Nullable Integer rank) {
  public static final Labels NONE = new Labels(null, null);

  static Labels read(JsonFields json) throws IOException {
    return new Labels(
        json.textOrNull("job_id"),
        json.find("rank", Double.class).map(Double::intValue).orElse(null));
  }

  void write(JsonWriter json) {
    if (jobId != null) {
      json.field("job_id", jobId);
    }
    if (rank != null) {
      json.field("rank", rank);
    }
  }
}
