package org.zesd.it;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The OpenAPI file as a judge of replies. Unlike a client, it tolerates no unknown field. */
final class OpenApi {
  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_2020_12,
          registry ->
              registry.schemaRegistryConfig(
                  SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));

  private final JsonNode file;

  OpenApi() throws IOException {
    try (InputStream in = OpenApi.class.getResourceAsStream("/org/zesd/web/openapi.yaml")) {
      file = new YAMLMapper().readTree(in);
    }
  }

  List<String> routes() {
    return file.get("paths").propertyStream().map(Map.Entry::getKey).toList();
  }

  JsonNode operation(String route) {
    return file.get("paths").required(route).elements().next();
  }

  List<String> queryParameters(String route) {
    return operation(route)
        .path("parameters")
        .valueStream()
        .map(this::resolved)
        .filter(parameter -> parameter.get("in").asText().equals("query"))
        .map(parameter -> parameter.get("name").asText())
        .toList();
  }

  /** What is wrong with a reply to a request for this path, which may have a query. */
  List<String> faults(String path, int status, String contentType, String body) {
    JsonNode response = response(path, status);
    if (body.isEmpty() && !response.has("content")) {
      return List.of();
    }
    String type = contentType.replaceFirst(";.*", "");
    JsonNode media =
        response.path("content").get(response.path("content").has("*/*") ? "*/*" : type);
    if (media == null) {
      return List.of("undescribed content type " + type);
    } else if (!media.has("schema")) {
      return List.of();
    }
    return faults(
        media.get("schema"), type.endsWith("json") ? Scenario.parse(body) : new TextNode(body));
  }

  private List<String> faults(JsonNode schema, JsonNode value) {
    if (schema.has("anyOf")) {
      return schema
          .get("anyOf")
          .valueStream()
          .map(choice -> faults(choice, value))
          .min(Comparator.comparingInt(List::size))
          .orElseThrow();
    }
    ObjectNode whole = schema.deepCopy();
    whole.set("components", file.get("components"));
    List<String> faults = new ArrayList<>();
    SCHEMAS.getSchema(whole).validate(value).forEach(error -> faults.add(error.toString()));
    addUndescribed(List.of(schema), value, "", faults);
    return faults;
  }

  List<String> eventFaults(String path, String data) {
    return faults(
        response(path, 200).requiredAt("/content/text~1event-stream/x-event-data"),
        Scenario.parse(data));
  }

  private JsonNode response(String path, int status) {
    String route =
        routes().stream()
            .filter(each -> path.matches(each.replaceAll("\\{\\w+}", "[^/?]+") + "(\\?.*)?"))
            .findFirst()
            .orElseThrow(() -> new AssertionError("no route fits " + path));
    JsonNode responses = operation(route).get("responses");
    String key = Integer.toString(status);
    return resolved(responses.required(responses.has(key) ? key : "default"));
  }

  private void addUndescribed(
      List<JsonNode> schemas, JsonNode value, String pointer, List<String> faults) {
    List<JsonNode> all = schemas.stream().flatMap(this::withBases).toList();
    for (int i = 0; value.isArray() && i < value.size(); i++) {
      addUndescribed(members(all, "/items"), value.get(i), pointer + "/" + i, faults);
    }
    for (Map.Entry<String, JsonNode> field : value.properties()) {
      List<JsonNode> described = members(all, "/properties/" + field.getKey());
      String inner = pointer + "/" + field.getKey();
      if (!described.isEmpty()) {
        addUndescribed(described, field.getValue(), inner, faults);
      } else if (members(all, "/additionalProperties").isEmpty()) {
        faults.add(inner + " is not described");
      }
    }
  }

  private static List<JsonNode> members(List<JsonNode> schemas, String pointer) {
    return schemas.stream()
        .map(schema -> schema.at(pointer))
        .filter(member -> !member.isMissingNode())
        .toList();
  }

  private Stream<JsonNode> withBases(JsonNode schema) {
    JsonNode itself = resolved(schema);
    return Stream.concat(
        Stream.of(itself),
        Stream.of("allOf", "oneOf")
            .flatMap(key -> itself.path(key).valueStream())
            .flatMap(this::withBases));
  }

  private JsonNode resolved(JsonNode node) {
    return node.has("$ref") ? file.requiredAt(node.get("$ref").asText().substring(1)) : node;
  }
}
