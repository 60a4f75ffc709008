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

  /** Adds the names of flags, from bit 0 up. */
  Enumeration withBits(String... suffixes) {
    for (int bit = 0; bit < suffixes.length; bit++) {
      with(1 << bit, suffixes[bit]);
    }
    return this;
  }

  List<String> namesIn(int flags) {
    return flags == 0
        ? List.of()
        : names.entrySet().stream()
            .filter(flag -> (flags & flag.getKey()) != 0)
            .map(Map.Entry::getValue)
            .toList();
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
