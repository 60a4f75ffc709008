package org.zesd.internal.report;

import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.Json;

/** Reads a JSON object strictly, so that a damaged file never passes for a measurement. */
record Fields(Json json) {
  String text(String name) throws IOException {
    String text = textOrNull(name);
    if (text == null) {
      throw wrong(name);
    }
    return text;
  }

  @Nullable String textOrNull(String name) {
    String text = json.get(name).text("");
    return text.isEmpty() ? null : text;
  }

  double number(String name) throws IOException {
    return json.get(name).number().orElseThrow(() -> wrong(name));
  }

  /** A quantity, which may be null but never negative. */
  OptionalDouble amount(String name) throws IOException {
    if (!json.get(name).isNull() && number(name) < 0) {
      throw wrong(name);
    }
    return json.get(name).number();
  }

  boolean flag(String name) throws IOException {
    Json value = json.get(name);
    boolean other = value.isNull() || !value.text("").isEmpty() || !value.items().isEmpty();
    if (other) {
      throw wrong(name);
    }
    return value.isTrue();
  }

  List<Json> list(String name) throws IOException {
    if (json.get(name).isNull() || !json.get(name).text("").isEmpty()) {
      throw wrong(name);
    }
    return json.get(name).items();
  }

  static IOException wrong(String name) {
    return new IOException("its \"" + name + "\" is missing or wrong");
  }
}
