package org.zesd.internal.probe.kernel;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What the kernel has counted for one opening of a card, which several descriptors can share.
 *
 * @param bytes empty if this kernel does not tell
 * @param clock the card's ticks so far if the engines count in those, as on xe; else 0, for ns
 */
public record DrmClient(
    String id, OptionalLong bytes, Map<EngineClass, Count> engines, long clock) {
  /** With the names that xe and i915 give it, in the order of i915's numbers. */
  public enum EngineClass {
    RENDER("rcs", "render"),
    COPY("bcs", "copy"),
    VIDEO("vcs", "video"),
    ENHANCE("vecs", "video-enhance"),
    COMPUTE("ccs", "compute");

    private final String ofXe;
    private final String ofI915;

    EngineClass(String ofXe, String ofI915) {
      this.ofXe = ofXe;
      this.ofI915 = ofI915;
    }
  }

  /** {@code busy} is the sum over the class's {@code capacity} engines. */
  public record Count(long busy, long capacity) {}

  /**
   * Reads one file of /proc/PID/fdinfo. Empty if it has no DRM keys.
   *
   * @param integrated whether the card's memory is the system's
   */
  static Optional<DrmClient> parse(String fdinfo, boolean integrated) {
    Map<String, String> values = new HashMap<>();
    OptionalLong bytes = OptionalLong.empty();
    for (String line : fdinfo.split("\n", -1)) {
      int colon = line.indexOf(':');
      if (colon > 0 && line.startsWith("drm-")) {
        String key = line.substring("drm-".length(), colon);
        String value = line.substring(colon + 1).strip();
        values.put(key, value);
        if (isMemory(key, integrated)) {
          bytes = OptionalLong.of(bytes.orElse(0) + size(value));
        }
      }
    }
    Map<EngineClass, Count> engines = new EnumMap<>(EngineClass.class);
    long clock = 0;
    for (EngineClass kind : EngineClass.values()) {
      String name = values.containsKey("cycles-" + kind.ofXe) ? kind.ofXe : kind.ofI915;
      String busy = values.getOrDefault("cycles-" + name, values.get("engine-" + name));
      if (busy != null) {
        engines.put(
            kind,
            new Count(
                number(busy),
                Math.max(1, number(values.getOrDefault("engine-capacity-" + name, "1")))));
        clock =
            Math.max(
                clock,
                name.equals(kind.ofXe)
                    ? Math.max(1, number(values.getOrDefault("total-cycles-" + name, "1")))
                    : 0);
      }
    }
    String id = values.get("client-id");
    return id == null ? Optional.empty() : Optional.of(new DrmClient(id, bytes, engines, clock));
  }

  private static boolean isMemory(String key, boolean integrated) {
    return integrated
        ? key.startsWith("total-system") || key.equals("total-gtt")
        : key.startsWith("total-vram") || key.startsWith("total-local");
  }

  private static long size(String value) {
    return number(value)
        << (value.endsWith("KiB")
            ? 10
            : value.endsWith("MiB") ? 20 : value.endsWith("GiB") ? 30 : 0);
  }

  /** Its leading digits, or 0. */
  static long number(String value) {
    int digits = 0;
    while (digits < Math.min(18, value.length())
        && value.charAt(digits) >= '0'
        && value.charAt(digits) <= '9') {
      digits++;
    }
    return digits == 0 ? 0 : Long.parseLong(value, 0, digits, 10);
  }
}
