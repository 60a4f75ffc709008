package org.zesd.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Collection;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Text;

/** Writes JSON from plain Java values. */
public final class JsonWriter {
  private static final JsonFactory FACTORY = new JsonFactory();

  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);
  private static final double LARGEST_EXACT_LONG = 0x1p62;

  /** A value that this class has written before. */
  public record Written(String json) {}

  private final JsonGenerator out;

  private JsonWriter(JsonGenerator out) {
    this.out = out;
  }

  /** One object on one line, with the fields that {@code fields} writes. */
  public static byte[] document(Consumer<JsonWriter> fields) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    document(bytes, fields);
    return bytes.toByteArray();
  }

  /** Writes as it goes, and leaves the stream open. */
  public static void document(OutputStream stream, Consumer<JsonWriter> fields) {
    try (JsonGenerator out = FACTORY.createGenerator(stream)) {
      out.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
      new JsonWriter(out).value(fields);
      out.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String time(Instant time) {
    return TIME.format(time);
  }

  /** A whole number without a fraction, and none with an exponent. */
  public static String number(double value) {
    if (value == Math.rint(value) && Math.abs(value) < LARGEST_EXACT_LONG) {
      return Long.toString((long) value);
    }
    String shortest = NumberOutput.toString(value, true);
    return shortest.indexOf('E') < 0
        ? shortest
        : new BigDecimal(shortest).stripTrailingZeros().toPlainString();
  }

  /**
   * Takes null, a number, a boolean, a time, an enum, an optional, a list, a map, an array with NaN
   * for null, or anything's text.
   */
  public JsonWriter field(String name, @Nullable Object value) {
    try {
      out.writeFieldName(name);
      value(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  public JsonWriter fieldIfPresent(String name, @Nullable Object value) {
    return value == null ? this : field(name, value);
  }

  public JsonWriter object(String name, Consumer<JsonWriter> fields) {
    return field(name, fields);
  }

  public <T> JsonWriter objectOrNull(String name, Optional<T> item, Consumer<T> fields) {
    return item.isPresent() ? object(name, json -> fields.accept(item.get())) : field(name, null);
  }

  /** An array with one object for each item. */
  public <T> JsonWriter objects(String name, Collection<T> items, Consumer<T> fields) {
    return field(
        name,
        items.stream().<Consumer<JsonWriter>>map(item -> json -> fields.accept(item)).toList());
  }

  @SuppressWarnings("unchecked") // Only this class passes consumers.
  private void value(@Nullable Object value) throws IOException {
    if (value == null) {
      out.writeNull();
    } else if (value instanceof Double real) {
      out.writeNumber(number(real));
    } else if (value instanceof Number whole) {
      out.writeNumber(whole.longValue());
    } else if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else if (value instanceof Consumer<?> fields) {
      out.writeStartObject();
      ((Consumer<JsonWriter>) fields).accept(this);
      out.writeEndObject();
    } else if (value instanceof Written written) {
      out.writeRawValue(written.json());
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      map.forEach((name, item) -> field(String.valueOf(name), item));
      out.writeEndObject();
    } else if (value instanceof double[] column) {
      out.writeStartArray();
      for (double item : column) {
        value(Double.isNaN(item) ? null : item);
      }
      out.writeEndArray();
    } else if (value instanceof Stream<?> stream) {
      out.writeStartArray();
      for (Iterator<?> items = stream.iterator(); items.hasNext(); ) {
        value(items.next());
      }
      out.writeEndArray();
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        value(item);
      }
      out.writeEndArray();
    } else if (value instanceof Optional<?> optional) {
      value(optional.orElse(null));
    } else if (value instanceof OptionalDouble optional) {
      value(optional.isPresent() ? optional.getAsDouble() : null);
    } else if (value instanceof Instant time) {
      out.writeString(time(time));
    } else {
      out.writeString(value instanceof Enum<?> constant ? Text.lower(constant) : value.toString());
    }
  }
}
