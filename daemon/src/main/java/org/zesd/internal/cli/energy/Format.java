package org.zesd.internal.cli.energy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonReader;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Text;

/** The kinds of stored file. Every later release must open these versions; it may add fields. */
enum Format {
  MARK,
  REPORT,
  SUM;

  private static final int VERSION = 1;
  private static final int MAX_BYTES = 4 << 20;

  private String tag() {
    return "zesd-" + Text.lower(this);
  }

  byte[] write(Consumer<JsonWriter> fields) {
    return JsonWriter.document(
        json -> fields.accept(json.field("format", tag()).field("format_version", VERSION)));
  }

  private record Header(@Nullable String format, @Nullable Double formatVersion) {}

  <T extends Record> T read(Path file, Class<T> type) throws IOException {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    }
    if (bytes.length > MAX_BYTES) {
      throw new IOException("it is larger than 4 MiB");
    }
    Header header = JsonReader.read(bytes, Header.class);
    String tag = String.valueOf(header.format());
    if (!tag.equals(tag())) {
      throw new IOException(
          "it is "
              + (tag.matches("zesd-[a-z]{1,20}") ? "a " + tag.substring(5) + ", " : "")
              + "not a zesd "
              + Text.lower(this));
    }
    double version =
        Amounts.of("format_version", header.formatVersion())
            .orElseThrow(() -> JsonReader.wrong("format_version"));
    if (version != VERSION) {
      throw new IOException(
          "it has format version "
              + JsonWriter.number(version)
              + ", and this zesd reads version "
              + VERSION);
    }
    return JsonReader.read(bytes, type);
  }
}
