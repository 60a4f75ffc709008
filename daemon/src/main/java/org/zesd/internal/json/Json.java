package org.zesd.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** A parsed JSON value. Asking for what is not there gives a null value, not an exception. */
public final class Json {
  private static final Json NULL = new Json(null);

  private final @Nullable Object value;

  private Json(@Nullable Object value) {
    this.value = value;
  }

  /** Parses exactly one value. */
  public static Json parse(byte[] text) throws IOException {
    try (JsonParser in = JsonWriter.FACTORY.createParser(text)) {
      if (in.nextToken() == null) {
        throw new IOException("it is empty");
      }
      Json json = read(in);
      if (in.nextToken() != null) {
        throw new IOException("it holds more than one JSON value");
      }
      return json;
    } catch (JsonProcessingException e) {
      throw new IOException(
          "it is not JSON, or is cut short"
              + (e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr()),
          e);
    }
  }

  private static Json read(JsonParser in) throws IOException {
    return switch (in.currentToken()) {
      case START_OBJECT -> {
        Map<String, Json> fields = new LinkedHashMap<>();
        while (in.nextToken() != JsonToken.END_OBJECT) {
          String name = in.currentName();
          in.nextToken();
          fields.put(name, read(in));
        }
        yield new Json(fields);
      }
      case START_ARRAY -> {
        List<Json> items = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(in));
        }
        yield new Json(items);
      }
      case VALUE_STRING -> new Json(in.getText());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Json(in.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> new Json(in.getBooleanValue());
      default -> NULL;
    };
  }

  public Json get(String field) {
    return value instanceof Map<?, ?> fields && fields.get(field) instanceof Json json
        ? json
        : NULL;
  }

  public List<Json> items() {
    return value instanceof List<?> items
        ? items.stream().map(Json.class::cast).toList()
        : List.of();
  }

  public boolean isNull() {
    return value == null;
  }

  public boolean isTrue() {
    return Objects.equals(value, true);
  }

  public OptionalDouble number() {
    return value instanceof Double number && Double.isFinite(number)
        ? OptionalDouble.of(number)
        : OptionalDouble.empty();
  }

  /** A string or a number as text, or else the fallback. */
  public String text(String fallback) {
    if (number().isPresent()) {
      return JsonWriter.number(number().getAsDouble());
    }
    return value instanceof String text ? text : fallback;
  }
}
