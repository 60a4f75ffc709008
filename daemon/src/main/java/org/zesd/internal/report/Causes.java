package org.zesd.internal.report;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Why a report or a sum is incomplete, with each cause once. */
public final class Causes {
  private static final Pattern OF_A_DEVICE =
      Pattern.compile("(.*?)\\b(ze[0-9]+(?:\\.[0-9]+)?)\\b(.*)");
  private static final int MOST_NAMED = 3;

  /** What a reason says before and after the name of its device. */
  private record Wording(String before, String after) {}

  private static final class Places {
    final Set<String> named = new LinkedHashSet<>();
    long more;
  }

  private final Map<String, Places> byCause = new LinkedHashMap<>();

  /** One line for the reasons that differ only in their device. */
  public static List<String> merged(List<String> reasons) {
    Map<Wording, Set<String>> devices = new LinkedHashMap<>();
    for (String reason : reasons) {
      Matcher parts = OF_A_DEVICE.matcher(reason);
      boolean namesOne = parts.matches();
      devices
          .computeIfAbsent(
              namesOne ? new Wording(parts.group(1), parts.group(3)) : new Wording(reason, ""),
              any -> new LinkedHashSet<>())
          .add(namesOne ? parts.group(2) : "");
    }
    return devices.entrySet().stream()
        .map(
            cause ->
                cause.getKey().before
                    + (cause.getValue().size() > 1 ? "each of " : "")
                    + String.join(", ", cause.getValue())
                    + cause.getKey().after)
        .toList();
  }

  /** {@code place} is a node or a job, or "" for a cause of the whole. */
  public void add(String place, List<String> reasons) {
    for (String cause : merged(reasons)) {
      Places places = byCause.computeIfAbsent(cause, any -> new Places());
      if (places.named.size() < MOST_NAMED || places.named.contains(place)) {
        places.named.add(place);
      } else {
        places.more++;
      }
    }
  }

  public Stream<String> lines() {
    return byCause.entrySet().stream()
        .map(
            cause -> {
              Places places = cause.getValue();
              String where =
                  String.join(", ", places.named)
                      + (places.more > 0 ? " and " + places.more + " more" : "");
              return (where.isEmpty() ? "" : where + ": ") + cause.getKey();
            });
  }
}
