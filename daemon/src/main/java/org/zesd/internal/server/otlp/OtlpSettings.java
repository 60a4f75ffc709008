package org.zesd.internal.server.otlp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Installation;
import org.zesd.internal.os.Machine;
import org.zesd.internal.server.http.Pem;

/**
 * The {@code OTEL_} variables. It is no record, since that would print the headers, which are
 * secret.
 */
public final class OtlpSettings {
  private static final String PREFIX = "OTEL_EXPORTER_OTLP_";
  private static final Pattern HEADER_NAME = Pattern.compile("[A-Za-z0-9!#$%&'*+.^_`|~-]+");

  final URI url;
  final Map<String, String> headers;
  final Map<String, String> resource = new TreeMap<>();
  final Duration interval;
  final Duration timeout;
  final boolean compresses;
  final @Nullable SSLContext tls;

  private final Map<String, String> variables;

  /** Empty if nothing is to be sent. A wrong setting is a {@link Failure} that names it. */
  public static Optional<OtlpSettings> of(@Nullable String base, Map<String, String> environment) {
    Map<String, String> set = new HashMap<>(environment);
    set.replaceAll((name, value) -> value.strip());
    set.values().removeIf(String::isEmpty);
    Optional<String> url =
        Optional.ofNullable(base)
            .map(OtlpSettings::withPath)
            .or(() -> Optional.ofNullable(set.get(PREFIX + "METRICS_ENDPOINT")))
            .or(
                () ->
                    Optional.ofNullable(set.get(PREFIX + "ENDPOINT")).map(OtlpSettings::withPath));
    boolean isOff =
        "true".equalsIgnoreCase(set.get("OTEL_SDK_DISABLED"))
            || !set.getOrDefault("OTEL_METRICS_EXPORTER", "otlp").matches("(?i).*otlp.*");
    return url.filter(any -> !isOff).map(text -> new OtlpSettings(text, set));
  }

  private static String withPath(String base) {
    return base.replaceFirst("/+$", "") + "/v1/metrics";
  }

  private OtlpSettings(String text, Map<String, String> variables) {
    this.variables = variables;
    url = parseUrl(text);
    choice("PROTOCOL", "http/protobuf");
    compresses = choice("COMPRESSION", "none", "gzip").equals("gzip");
    timeout = millis(name("TIMEOUT"), 10_000);
    interval = millis("OTEL_METRIC_EXPORT_INTERVAL", 60_000);
    headers = pairs(name("HEADERS"));
    if (!headers.keySet().stream().allMatch(HEADER_NAME.asMatchPredicate())
        || !headers.values().stream().allMatch(value -> value.matches("[ -~]*"))) {
      throw new Failure(name("HEADERS") + " has a character that no HTTP header can have");
    }
    resource.put("service.name", "zesd");
    resource.put("service.version", Installation.version());
    resource.put("host.name", Machine.name());
    resource.putAll(pairs("OTEL_RESOURCE_ATTRIBUTES"));
    Optional.ofNullable(variables.get("OTEL_SERVICE_NAME"))
        .ifPresent(service -> resource.put("service.name", service));
    Path trusted = file("CERTIFICATE");
    Path own = file("CLIENT_CERTIFICATE");
    Path key = file("CLIENT_KEY");
    if ((own == null) != (key == null)) {
      throw new Failure("set both " + name("CLIENT_CERTIFICATE") + " and " + name("CLIENT_KEY"));
    }
    tls = trusted == null && own == null ? null : Pem.clientContext(trusted, own, key);
  }

  /** The URL is not quoted, since it may hold a password. */
  private static URI parseUrl(String text) {
    String rule = "the OTLP endpoint must look like http://HOST:PORT, with no user or password";
    try {
      URI url = new URI(text);
      if (text.matches("(?i)https?://.*")
          && url.getHost() != null
          && url.getPort() <= 0xffff
          && url.getUserInfo() == null) {
        return url;
      }
      throw new Failure(rule);
    } catch (URISyntaxException e) {
      throw new Failure(rule);
    }
  }

  /** The variable for metrics wins over the general one. */
  private String name(String setting) {
    String own = PREFIX + "METRICS_" + setting;
    return variables.containsKey(own) ? own : PREFIX + setting;
  }

  private @Nullable Path file(String setting) {
    return Optional.ofNullable(variables.get(name(setting))).map(Path::of).orElse(null);
  }

  private String choice(String setting, String... allowed) {
    String value = variables.getOrDefault(name(setting), allowed[0]).toLowerCase(Locale.ROOT);
    if (!List.of(allowed).contains(value)) {
      throw new Failure(
          name(setting) + " is '" + value + "', and must be " + String.join(" or ", allowed));
    }
    return value;
  }

  private Duration millis(String name, int otherwise) {
    String value = variables.getOrDefault(name, Integer.toString(otherwise));
    if (!value.matches("0*[1-9][0-9]{0,8}")) {
      throw new Failure(name + " is '" + value + "', and must be a number of milliseconds");
    }
    return Duration.ofMillis(Integer.parseInt(value));
  }

  private Map<String, String> pairs(String name) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String item : variables.getOrDefault(name, "").split(",", -1)) {
      String[] pair = item.split("=", 2);
      if (pair.length == 2 && !pair[0].isBlank() && !pair[1].matches(".*%(?!\\p{XDigit}{2}).*")) {
        pairs.put(pair[0].strip(), URLDecoder.decode(pair[1].strip().replace("+", "%2B"), UTF_8));
      } else if (!item.isBlank()) {
        throw new Failure(name + " must look like a=b,c=d, with its values percent-encoded");
      }
    }
    return pairs;
  }
}
