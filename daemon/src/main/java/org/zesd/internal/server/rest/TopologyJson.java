package org.zesd.internal.server.rest;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.zesd.internal.json.JsonWriter;
import org.zesd.topology.Matrix;
import org.zesd.topology.Topology;
import org.zesd.topology.TreeObject;

/** The hwloc tree as JSON, under hwloc's own attribute names. */
public final class TopologyJson {
  private static final Set<String> NUMBERS =
      Set.of(
          "os_index",
          "gp_index",
          "depth",
          "local_memory",
          "cache_size",
          "cache_linesize",
          "cache_associativity",
          "cache_type",
          "osdev_type",
          "pci_link_speed",
          "nbobjs",
          "kind",
          "subkind");
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,18}(\\.[0-9]+)?");

  /** A host file must not be able to give an object a second key of these names. */
  private static final Set<String> OURS = Set.of("cpus", "infos", "children", "indexes", "values");

  private TopologyJson() {}

  public static byte[] of(Topology topology, boolean simulated) {
    return JsonWriter.document(
        json -> {
          json.field("simulated", simulated).object("root", same -> object(json, topology.root()));
          json.objects("distances", topology.matrices(), matrix -> matrix(json, matrix));
        });
  }

  private static void object(JsonWriter json, TreeObject object) {
    attributes(json, object.attributes());
    if (!object.cpus().isEmpty()) {
      json.field("cpus", object.cpus());
    }
    json.objects(
        "infos",
        object.infos(),
        info -> json.field("name", info.getKey()).field("value", info.getValue()));
    json.objects("children", object.children(), child -> object(json, child));
  }

  private static void matrix(JsonWriter json, Matrix matrix) {
    attributes(json, matrix.attributes());
    List<String> indexes = matrix.indexes();
    List<Double> values = matrix.values();
    int size = indexes.size();
    json.field("indexes", indexes.stream().map(TopologyJson::numberIfItIsOne).toList());
    json.field(
        "values",
        IntStream.range(0, size)
            .mapToObj(row -> values.subList(row * size, (row + 1) * size))
            .toList());
  }

  private static void attributes(JsonWriter json, Map<String, String> attributes) {
    attributes.forEach(
        (name, value) -> {
          if (!OURS.contains(name)) {
            json.field(name, NUMBERS.contains(name) ? numberIfItIsOne(value) : value);
          }
        });
  }

  private static Object numberIfItIsOne(String text) {
    return NUMBER.matcher(text).matches() ? Double.valueOf(text) : text;
  }
}
