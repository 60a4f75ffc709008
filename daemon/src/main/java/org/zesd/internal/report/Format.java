package org.zesd.internal.report;

import java.io.IOException;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Text;

/** The kinds of stored file. Every later release must open these versions; it may add fields. */
public enum Format {
  MARK,
  REPORT,
  SUM,
  JOB;

  private static final int VERSION = 1;

  private String tag() {
    return "zesd-" + Text.lower(this);
  }

  public JsonWriter begin(JsonWriter json) {
    return json.field("format", tag()).field("format_version", VERSION);
  }

  JsonFields parse(byte[] bytes) throws IOException {
    JsonFields json = JsonFields.parse(bytes);
    String tag = String.valueOf(json.find("format", Object.class).orElse(""));
    if (!tag.equals(tag())) {
      throw new IOException(
          "it is "
              + (tag.matches("zesd-[a-z]{1,20}") ? "a " + tag.substring(5) + ", " : "")
              + "not a zesd "
              + Text.lower(this));
    }
    double version = json.requiredAmount("format_version");
    if (version != VERSION) {
      throw new IOException(
          "it has format version "
              + JsonWriter.number(version)
              + ", and this zesd reads version "
              + VERSION);
    }
    return json;
  }
}
