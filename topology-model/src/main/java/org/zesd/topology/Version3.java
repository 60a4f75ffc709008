package org.zesd.topology;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Rewrites hwloc XML of version 3 as version 2, which no released hwloc can do. */
final class Version3 {
  private static final Set<String> KNOWN_AT_THE_TOP =
      Set.of("object", "distances2", "distances2hetero", "support", "memattr", "cpukind");

  /** Version 3 gives an OS device a set of types. The first of these bits decides its one type. */
  private static final List<Map.Entry<Integer, String>> OS_TYPES =
      List.of(
          Map.entry(0b11, "0"), // storage or memory
          Map.entry(0b10_0000, "3"), // OpenFabrics
          Map.entry(0b1_0000, "2"), // network
          Map.entry(0b100_0000, "4"), // DMA
          Map.entry(0b1000, "5"), // coprocessor
          Map.entry(0b100, "1")); // GPU

  private static final int HOPS = 1 << 5;
  private static final int LATENCY = 1 << 2;

  private Version3() {}

  /** Any other version comes back as it is. */
  static Element asVersion2(Element document) {
    if (!document.get("version").matches("3\\.[0-9]+")) {
      return document;
    }
    List<Element> ofTheMachine =
        document.children().stream().filter(child -> child.name().equals("info")).toList();
    List<Element> children = new ArrayList<>();
    for (Element child : document.children()) {
      if (child.isObject()) {
        // hwloc's own parser wants the infos before the objects.
        children.add(
            object(
                child.withChildren(
                    Stream.concat(ofTheMachine.stream(), child.children().stream()).toList())));
      } else if (child.name().startsWith("distances2") && (number(child, "kind") & HOPS) != 0) {
        children.add(
            child.with("kind", Integer.toString((number(child, "kind") & ~HOPS) | LATENCY)));
      } else if (KNOWN_AT_THE_TOP.contains(child.name())) {
        children.add(child);
      }
    }
    return document.with("version", "2.0").withChildren(children);
  }

  private static Element object(Element element) {
    if (!element.isObject()) {
      return element;
    }
    Element own = element.withoutAttributes(Set.of("id", "cache_inclusive"));
    if (own.is("OSDev")) {
      int types = number(own, "osdev_type");
      own =
          own.with(
              "osdev_type",
              OS_TYPES.stream()
                  .filter(type -> (types & type.getKey()) != 0)
                  .map(Map.Entry::getValue)
                  .findFirst()
                  .orElse("0"));
    }
    return own.withChildren(own.children().stream().map(Version3::object).toList());
  }

  private static int number(Element element, String attribute) {
    return element.get(attribute).matches("[0-9]{1,9}")
        ? Integer.parseInt(element.get(attribute))
        : 0;
  }
}
