package org.zesd.l0;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The values of a C enum that have a name for our callers. Drivers keep adding others. */
final class Enumeration {
  private final String prefix;
  private final Map<Integer, String> names = new LinkedHashMap<>();

  Enumeration(String prefix) {
    this.prefix = prefix;
  }

  /** Adds names whose values count up from {@code first}. */
  Enumeration with(int first, String... suffixes) {
    for (int i = 0; i < suffixes.length; i++) {
      names.put(first + i, suffixes[i].toLowerCase(Locale.ROOT));
    }
    return this;
  }

  String nameOf(int value) {
    return names.getOrDefault(value, "unknown");
  }

  List<Constant> constants() {
    return names.entrySet().stream()
        .map(name -> new Constant(prefix + name.getValue().toUpperCase(Locale.ROOT), name.getKey()))
        .toList();
  }
}
