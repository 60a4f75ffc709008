package org.zesd.internal.server.launch;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.zesd.internal.model.Ids;
import org.zesd.internal.model.Numbering;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;

/** The devices that a caller means by the ids that it gives. */
public final class NamedDevices {
  private NamedDevices() {}

  /** Empty if nothing has that id. One that fits several is a {@link Rejection}. */
  public static Optional<Target> find(String id, Snapshot node) {
    List<Target> found = id.equals(Ids.ALL) ? List.of() : Ids.findGiven(id, node.devices());
    if (found.size() > 1) {
      String all =
          found.stream()
              .map(each -> each.id() + " (" + each.device().identity().key() + ")")
              .collect(joining(" and "));
      throw Rejection.badValue("'" + id + "' fits " + all + "; name one of them");
    }
    return found.stream().findFirst();
  }

  public static Target require(String id, Snapshot node) {
    return find(id, node).orElseThrow(() -> Rejection.badValue(unknown(id, node)));
  }

  public static String unknown(String id, Snapshot node) {
    String ids = Target.all(node.devices()).stream().map(Target::id).collect(joining(", "));
    return "no device or tile is named '" + id + "'; there are " + (ids.isEmpty() ? "none" : ids);
  }

  /** The cards of a process that may open these. */
  public static Set<String> visible(Set<String> names, Snapshot node) {
    Set<String> ids = new TreeSet<>();
    for (String id : names) {
      if (!id.matches("(?i)renderD[0-9]+") || !Ids.find(id, node.devices()).isEmpty()) {
        ids.add(require(id, node).device().id());
      } else {
        // Another vendor's is ignored. A card that Sysman hides still takes up a number.
        node.numbering().slots().stream()
            .map(Numbering.Slot::name)
            .filter(id::equalsIgnoreCase)
            .forEach(ids::add);
      }
    }
    return ids;
  }
}
