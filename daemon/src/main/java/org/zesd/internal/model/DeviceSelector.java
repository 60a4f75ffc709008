package org.zesd.internal.model;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code ONEAPI_DEVICE_SELECTOR}, as far as it concerns Intel GPUs. Its numbers count the devices
 * that Level Zero shows a program, which under the FLAT hierarchy are tiles.
 */
public final class DeviceSelector {
  private static final Pattern TERM = Pattern.compile("(!?)([a-z_*0-9]+):(.+)");
  private static final Pattern DEVICE =
      Pattern.compile("([0-9]{1,4}|[a-z]+|\\*)(?:\\.([0-9]{1,4}|\\*))?(?:\\.([0-9]{1,4}|\\*))?");

  /** One device in a term. {@code tile} is null unless it names a sub-device. */
  private record Filter(boolean discards, String backend, String device, @Nullable String tile) {
    boolean isNumbered() {
      return Character.isDigit(device.charAt(0));
    }

    boolean counts() {
      return isNumbered() || tile != null;
    }

    boolean appliesTo(String wanted) {
      return backend.equals("*") || backend.equals(wanted);
    }
  }

  private final List<Filter> filters = new ArrayList<>();

  /**
   * Reads the variable.
   *
   * @throws IllegalArgumentException if the runtime would refuse it
   */
  public DeviceSelector(String text) {
    for (String term : text.toLowerCase(Locale.ROOT).replaceAll("\\s", "").split(";", -1)) {
      Matcher parts = TERM.matcher(term);
      if (!term.isEmpty() && !parts.matches()) {
        throw new IllegalArgumentException("'" + term + "' is not BACKEND:DEVICES");
      }
      for (String item : term.isEmpty() ? new String[0] : parts.group(3).split(",", -1)) {
        Matcher device = DEVICE.matcher(item);
        if (!device.matches()) {
          throw new IllegalArgumentException("'" + item + "' is no device, such as 2, 2.1 or gpu");
        }
        filters.add(
            new Filter(
                !parts.group(1).isEmpty(), parts.group(2), device.group(1), device.group(2)));
      }
    }
    if (filters.stream().allMatch(Filter::discards)) {
      filters.add(new Filter(false, "*", "*", null));
    }
  }

  /** Whether it tells one GPU from another. */
  public boolean counts() {
    return filters.stream().anyMatch(Filter::counts);
  }

  /** The same selector, but taking whatever GPU the mask leaves where this one has numbers. */
  public String withoutNumbers() {
    Map<String, Set<String>> terms = new LinkedHashMap<>();
    for (Filter filter : filters) {
      if (!filter.discards || !filter.counts()) {
        terms
            .computeIfAbsent(
                (filter.discards ? "!" : "") + filter.backend, same -> new LinkedHashSet<>())
            .add(filter.counts() ? "gpu" : filter.device);
      }
    }
    return terms.entrySet().stream()
        .sorted(Comparator.comparing(term -> term.getKey().startsWith("!")))
        .map(term -> term.getKey() + ":" + String.join(",", term.getValue()))
        .collect(joining(";"));
  }

  /**
   * The cards and tiles that a program can still use.
   *
   * @param shown the devices that Level Zero shows it, in their order
   * @throws IllegalArgumentException if it numbers OpenCL's devices, whose order we cannot know
   */
  public List<Target> select(List<Target> shown) {
    if (filters.stream()
        .anyMatch(filter -> filter.backend.equals("opencl") && filter.isNumbered())) {
      throw new IllegalArgumentException("zesd cannot tell which GPU an OpenCL number means");
    }
    // Who picks among Level Zero's devices does not mean to get the others back through OpenCL.
    boolean levelZeroDecides =
        filters.stream().anyMatch(filter -> filter.counts() && filter.appliesTo("level_zero"));
    List<Target> selected = new ArrayList<>();
    for (int index = 0; index < shown.size(); index++) {
      Target device = shown.get(index);
      for (Target part : device.tiles().isEmpty() ? List.of(device) : device.tiles()) {
        int tile = device.tiles().isEmpty() ? -1 : part.part().tile();
        if (allows("level_zero", index, tile)
            || (!levelZeroDecides && allows("opencl", -1, tile))) {
          selected.add(part);
        }
      }
    }
    return selected;
  }

  /** Without tiles, a sub-device is a slice of the device, and so needs it. */
  private boolean allows(String backend, int index, int tile) {
    List<Filter> matching =
        filters.stream()
            .filter(filter -> filter.appliesTo(backend))
            .filter(
                filter ->
                    filter.isNumbered()
                        ? Integer.parseInt(filter.device) == index
                        : filter.device.matches("\\*|gpu"))
            .filter(
                filter ->
                    filter.tile == null
                        || (tile < 0
                            ? !filter.discards
                            : filter.tile.equals("*") || Integer.parseInt(filter.tile) == tile))
            .toList();
    return !matching.isEmpty() && matching.stream().noneMatch(Filter::discards);
  }
}
