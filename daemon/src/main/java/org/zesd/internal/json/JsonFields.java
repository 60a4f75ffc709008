package org.zesd.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One JSON object, read without data binding, which would cost the server several MiB. A field of
 * the wrong type is an error that names it. Messages are clauses about "it".
 */
public final class JsonFields {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(32).build())
          .build();

  private final Map<String, Object> fields = new LinkedHashMap<>();

  private JsonFields() {}

  public static JsonFields parse(byte[] json) throws IOException {
    try (JsonParser parser = FACTORY.createParser(json)) {
      if (parser.nextToken() == null) {
        throw new IOException("it is empty");
      } else if (value(parser) instanceof JsonFields object && parser.nextToken() == null) {
        return object;
      }
      throw new IOException("it is not one JSON object");
    } catch (JsonProcessingException e) {
      throw notJson(e);
    }
  }

  static IOException notJson(JsonProcessingException e) {
    String where = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
    return new IOException("it is not JSON, or is cut short" + where, e);
  }

  public static IOException wrong(String field) {
    return new IOException("its \"" + field + "\" is missing or wrong");
  }

  private static @Nullable Object value(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        JsonFields object = new JsonFields();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          String name = parser.currentName();
          parser.nextToken();
          Object value = value(parser);
          if (value != null) {
            object.fields.put(name, value);
          }
        }
        yield object;
      }
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(value(parser));
        }
        yield items;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_STRING -> parser.getText();
      default -> null;
    };
  }

  /** Empty if the field is absent or null. */
  public <T> Optional<T> find(String name, Class<T> type) throws IOException {
    Object value = fields.get(name);
    if (value != null && !type.isInstance(value)) {
      throw wrong(name);
    }
    return Optional.ofNullable(type.cast(value));
  }

  public <T> T get(String name, Class<T> type) throws IOException {
    return find(name, type).orElseThrow(() -> wrong(name));
  }

  public @Nullable String textOrNull(String name) throws IOException {
    return find(name, String.class).orElse(null);
  }

  /** It may be null, but never negative or absurd, so that damage cannot pass for a measurement. */
  public OptionalDouble amount(String name) throws IOException {
    Double value = find(name, Double.class).orElse(null);
    if (value != null && !(value >= 0 && value < 0x1p53)) {
      throw wrong(name);
    }
    return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
  }

  public double requiredAmount(String name) throws IOException {
    return amount(name).orElseThrow(() -> wrong(name));
  }

  public <T> List<T> list(String name, Class<T> type) throws IOException {
    List<T> items = new ArrayList<>();
    for (Object item : get(name, List.class)) {
      if (!type.isInstance(item)) {
        throw wrong(name);
      }
      items.add(type.cast(item));
    }
    return items;
  }

  /** An array of numbers and nulls. */
  public List<@Nullable Double> column(String name) throws IOException {
    List<@Nullable Double> items = new ArrayList<>();
    for (Object item : get(name, List.class)) {
      if (item != null && !(item instanceof Double)) {
        throw wrong(name);
      }
      items.add((Double) item);
    }
    return items;
  }

  /** Makes a value of an object. */
  public interface Reader<T> {
    T read(JsonFields json) throws IOException;
  }

  /** None if the field is absent. */
  public <T> List<T> objects(String name, Reader<T> reader) throws IOException {
    List<T> items = new ArrayList<>();
    for (JsonFields item :
        fields.containsKey(name) ? list(name, JsonFields.class) : List.<JsonFields>of()) {
      items.add(reader.read(item));
    }
    return items;
  }

  /** The fields that are not null. */
  public Set<String> names() {
    return fields.keySet();
  }
}
