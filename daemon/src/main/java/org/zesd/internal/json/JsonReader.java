package org.zesd.internal.json;

import com.fasterxml.jackson.core.exc.StreamReadException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads JSON into records, strictly: only a {@link Nullable} component may be absent or null. */
public final class JsonReader {
  private static final PropertyNamingStrategies.NamingBase NAMES =
      PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE;
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(NAMES)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private JsonReader() {}

  /** The exception's message says what is wrong, as a clause about "it". */
  public static <T extends Record> T read(byte[] json, Class<T> type) throws IOException {
    T value;
    try {
      value = MAPPER.readValue(json, type);
    } catch (JsonMappingException e) {
      if (e.getCause() instanceof StreamReadException broken) {
        throw JsonFields.notJson(broken);
      }
      throw e.getPath().stream()
          .map(JsonMappingException.Reference::getFieldName)
          .filter(Objects::nonNull)
          .reduce((outer, inner) -> inner)
          .map(JsonFields::wrong)
          .orElse(
              new IOException(json.length == 0 ? "it is empty" : "it is not one JSON object", e));
    } catch (StreamReadException e) {
      throw JsonFields.notJson(e);
    }
    if (value == null) {
      throw new IOException("it is not one JSON object");
    }
    requireWhole(value);
    return value;
  }

  private static void requireWhole(Record record) throws IOException {
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      Object value = valueOf(record, component);
      for (Object item : value instanceof List<?> items ? items : Collections.singleton(value)) {
        if (item instanceof Record inner) {
          requireWhole(inner);
        } else if (item == null
            && !(value == null
                ? component.getAnnotatedType().isAnnotationPresent(Nullable.class)
                : holdsGaps(component))) {
          throw JsonFields.wrong(NAMES.translate(component.getName()));
        }
      }
    }
  }

  private static boolean holdsGaps(RecordComponent list) {
    return list.getAnnotatedType() instanceof AnnotatedParameterizedType type
        && type.getAnnotatedActualTypeArguments()[0].isAnnotationPresent(Nullable.class);
  }

  private static @Nullable Object valueOf(Record record, RecordComponent component) {
    try {
      Method accessor = component.getAccessor();
      accessor.setAccessible(true);
      return accessor.invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot read " + component, e);
    }
  }
}
