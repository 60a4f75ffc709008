package org.zesd.topology;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An hwloc distance matrix, of latencies or of bandwidths. */
public final class Matrix {
  private final Element element;

  Matrix(Element element) {
    this.element = element;
  }

  /** Its XML attributes, such as {@code name}, {@code type} and {@code indexing}. */
  public Map<String, String> attributes() {
    return Collections.unmodifiableMap(XmlWriter.orderedAttributes(element));
  }

  /** The object of each row: its {@code gp_index} or {@code os_index}, as {@code indexing} says. */
  public List<String> indexes() {
    return words("indexes").toList();
  }

  /** Row after row. */
  public List<Double> values() {
    return words("u64values").map(Double::valueOf).toList();
  }

  private Stream<String> words(String list) {
    return element.children().stream()
        .filter(child -> child.name().equals(list))
        .flatMap(Element::words);
  }
}
