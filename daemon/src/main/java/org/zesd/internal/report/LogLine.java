package org.zesd.internal.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonFields;

/**
 * What adding up needs of one line of a job log. It skips the rest, since a log can have millions.
 */
public final class LogLine {
  private static final JsonFactory FACTORY = new JsonFactory();

  /** Every card with tiles has two. */
  private static final double GPUS_IN_A_TILE = 0.5;

  private final Map<String, String> texts = new HashMap<>();
  private double version;
  private double seconds;
  private double joules = Double.NaN;
  private @Nullable Boolean complete;
  private @Nullable Boolean simulated;
  private double gpus;
  private double gpusWithUtilization;
  private double busyGpus;

  private LogLine() {}

  /** The exception's message says what is wrong, as a clause about "it". */
  public static LogLine parse(String text) throws IOException {
    LogLine line = new LogLine();
    try (JsonParser parser = FACTORY.createParser(text)) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          line.readField(parser.currentName(), parser);
        }
      }
      if (parser.nextToken() != null) {
        throw new IOException("it is not one JSON object");
      }
    } catch (JsonProcessingException e) {
      throw new IOException("it is not JSON, or is cut short", e);
    }
    if (!"zesd-report".equals(line.text("format")) || line.version != 1) {
      throw new IOException("it is no zesd report of version 1");
    } else if (line.complete == null || line.text("node") == null) {
      throw JsonFields.wrong(line.complete == null ? "complete" : "node");
    }
    return line;
  }

  private void readField(String name, JsonParser parser) throws IOException {
    if (parser.nextToken() == JsonToken.VALUE_NULL) {
      return;
    }
    switch (name) {
      case "format",
          "job_id",
          "user",
          "account",
          "partition",
          "node",
          "started_at",
          "written_at" -> {
        if (!parser.currentToken().isScalarValue()) {
          throw JsonFields.wrong(name);
        }
        texts.put(name, parser.getText());
      }
      case "format_version" -> version = amount(name, parser);
      case "seconds" -> seconds = amount(name, parser);
      case "energy_joules" -> joules = amount(name, parser);
      case "complete" -> complete = flag(name, parser);
      case "simulated" -> simulated = flag(name, parser);
      case "devices" -> {
        while (parser.nextToken() == JsonToken.START_OBJECT) {
          readDevice(parser);
        }
      }
      default -> parser.skipChildren();
    }
  }

  private void readDevice(JsonParser parser) throws IOException {
    boolean isTile = false;
    boolean counts = true;
    double utilization = -1;
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      if (parser.nextToken() != JsonToken.VALUE_NULL) {
        switch (name) {
          case "tile" -> isTile = true;
          case "reason" -> counts = !parser.getText().equals(Usage.NEEDS_NO_COUNTER);
          case "mean_utilization_ratio" -> utilization = amount(name, parser);
          default -> {}
        }
        parser.skipChildren();
      }
    }
    double share = !counts ? 0 : isTile ? GPUS_IN_A_TILE : 1;
    gpus += share;
    gpusWithUtilization += utilization < 0 ? 0 : share;
    busyGpus += Math.max(0, utilization) * share;
  }

  private static double amount(String name, JsonParser parser) throws IOException {
    double value = parser.currentToken().isNumeric() ? parser.getDoubleValue() : -1;
    if (value < 0 || value >= 0x1p53) {
      throw JsonFields.wrong(name);
    }
    return value;
  }

  private static boolean flag(String name, JsonParser parser) throws IOException {
    if (!parser.currentToken().isBoolean()) {
      throw JsonFields.wrong(name);
    }
    return parser.getBooleanValue();
  }

  /** One of the fields that say whose it is, where, and when. */
  public @Nullable String text(String field) {
    return texts.get(field);
  }

  public String host() {
    return Report.host(texts.getOrDefault("node", ""));
  }

  /** What the same line has in any copy of the log. */
  public String identity() {
    return text("job_id") + "\n" + host() + "\n" + text("started_at");
  }

  public OptionalDouble joules() {
    return Double.isNaN(joules) ? OptionalDouble.empty() : OptionalDouble.of(joules);
  }

  public boolean isComplete() {
    return Objects.equals(complete, true);
  }

  public Optional<Boolean> simulated() {
    return Optional.ofNullable(simulated);
  }

  /** An integrated GPU that came with the node is not counted. */
  public double gpuSeconds() {
    return gpus * seconds;
  }

  public double gpuSecondsWithUtilization() {
    return gpusWithUtilization * seconds;
  }

  public double busyGpuSeconds() {
    return busyGpus * seconds;
  }
}
