package org.zesd.internal.server.rest;

import static java.util.stream.Collectors.joining;

import io.javalin.http.Context;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.Hierarchy;
import org.zesd.internal.model.Ids;
import org.zesd.internal.model.JobView;
import org.zesd.internal.model.Numbering;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.os.Text;
import org.zesd.internal.server.http.CallerConnection;
import org.zesd.internal.server.http.Refusal;
import org.zesd.internal.server.http.RequestBody;

/** The parameters of one request, checked. A bad one is a {@link Refusal} that names it. */
final class Query {
  private enum Order {
    DEFAULT,
    PCI
  }

  private final Context context;
  private final Snapshot snapshot;
  private final boolean mayKnowCaller;

  Query(Context context, Snapshot snapshot, boolean mayKnowCaller) {
    this.mayKnowCaller = mayKnowCaller;
    this.context = context;
    this.snapshot = snapshot;
  }

  /** Refuses other parameters, since a misspelt {@code visible} would give wrong masks. */
  void allowOnly(Set<String> names) {
    if (context.queryString() == null) {
      return;
    }
    context
        .queryParamMap()
        .forEach(
            (name, values) -> {
              if (!name.isEmpty() && !names.contains(name)) {
                throw new Refusal(
                    400,
                    "unknown parameter '"
                        + name
                        + "'; this route takes "
                        + (names.isEmpty() ? "none" : String.join(", ", new TreeSet<>(names))));
              } else if (!name.isEmpty() && values.size() != 1) {
                throw new Refusal(400, name + " must have one well-encoded value");
              }
            });
  }

  @Nullable String header(String name) {
    return context.header(name);
  }

  String pathPart(String name) {
    return context.pathParam(name);
  }

  OptionalLong uid() {
    if (!mayKnowCaller) {
      throw new IllegalStateException("a route whose replies are shared has asked who calls");
    }
    return CallerConnection.of(context).uid();
  }

  Snapshot snapshot() {
    return snapshot;
  }

  Optional<String> text(String name) {
    return context.queryString() == null
        ? Optional.empty()
        : Optional.ofNullable(context.queryParam(name));
  }

  Optional<Integer> number(String name, int least, int most) {
    return text(name)
        .map(
            text -> {
              if (!text.matches("[0-9]{1,9}")
                  || Integer.parseInt(text) < least
                  || Integer.parseInt(text) > most) {
                throw new Refusal(
                    400, name + " is '" + text + "', and must be from " + least + " to " + most);
              }
              return Integer.parseInt(text);
            });
  }

  /** A number of seconds, as nanoseconds. */
  Optional<Long> nanos(String name) {
    return text(name)
        .map(
            text -> {
              if (!text.matches("[0-9]{1,9}(\\.[0-9]{1,9})?")) {
                throw new Refusal(
                    400, name + " is '" + text + "', and must be a number of seconds");
              }
              return new BigDecimal(text).movePointRight(9).longValue();
            });
  }

  byte[] body() {
    return RequestBody.of(context);
  }

  /** One of an enum's names, in any letter case. */
  <T extends Enum<T>> T choice(String name, T fallback) {
    List<T> choices = List.of(fallback.getDeclaringClass().getEnumConstants());
    String text = text(name).orElse(fallback.name());
    return choices.stream()
        .filter(choice -> choice.name().equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    400,
                    name
                        + " is '"
                        + text
                        + "', and must be "
                        + choices.stream().map(Text::lower).collect(joining(" or "))));
  }

  /** The device or tile in the path. */
  Target target() {
    return resolve(context.pathParam("id"), 404);
  }

  /** The ids of the devices in {@code visible}, if that is given. */
  Optional<Set<String>> visible() {
    return text("visible").map(this::visible);
  }

  Set<String> visible(String list) {
    Set<String> ids = new TreeSet<>();
    for (String id : items(list)) {
      if (!id.matches("(?i)renderD[0-9]+") || !Ids.find(id, snapshot.devices()).isEmpty()) {
        ids.add(resolve(id, 400).device().id());
      } else {
        // Another vendor's is ignored. A card that Sysman hides still takes up a number.
        snapshot.numbering().slots().stream()
            .map(Numbering.Slot::name)
            .filter(id::equalsIgnoreCase)
            .forEach(ids::add);
      }
    }
    return ids;
  }

  Snapshot visibleSnapshot() {
    Snapshot seen = visible().map(snapshot::only).orElse(snapshot);
    return choice("order", Order.DEFAULT) == Order.PCI ? seen.inPciOrder() : seen;
  }

  /** The job that {@code visible}, {@code order}, {@code hierarchy} and {@code mask} describe. */
  JobView job() {
    Snapshot seen = visibleSnapshot();
    Hierarchy hierarchy = choice("hierarchy", Hierarchy.COMPOSITE);
    return new JobView(seen, hierarchy, mask(text("mask").orElse("")));
  }

  static Set<String> mask(String text) {
    Set<String> mask = text.equals("default") ? Set.of() : items(text);
    if (!mask.stream().allMatch(item -> item.matches("(0|[1-9][0-9]*)(\\.[0-9]+)?"))) {
      throw new Refusal(400, "mask must be a ZE_AFFINITY_MASK, such as 0,1 or 2.1");
    }
    return mask;
  }

  static Set<String> items(String list) {
    return Arrays.stream(list.split(",", -1))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  Target resolve(String id, int statusIfUnknown) {
    List<Target> found = id.equals(Ids.ALL) ? List.of() : Ids.findGiven(id, snapshot.devices());
    if (found.isEmpty()) {
      throw new Refusal(
          statusIfUnknown, "no device or tile is named '" + id + "'; see /v1/devices");
    } else if (found.size() > 1) {
      throw new Refusal(
          400,
          "'"
              + id
              + "' fits "
              + found.stream()
                  .map(each -> each.id() + " (" + each.device().identity().key() + ")")
                  .collect(joining(" and "))
              + "; name one of them");
    }
    return found.get(0);
  }
}
