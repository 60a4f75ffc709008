package org.zesd.internal.server.rest;

import io.javalin.http.Context;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.Hierarchy;
import org.zesd.internal.model.JobView;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.server.http.CallerConnection;
import org.zesd.internal.server.http.Refusal;
import org.zesd.internal.server.http.RequestBody;
import org.zesd.internal.server.launch.CallerEnvironment;
import org.zesd.internal.server.launch.NamedDevices;
import org.zesd.internal.server.launch.Rejection;
import org.zesd.internal.server.launch.Variables;

/** The parameters of one request, checked. A bad one is refused by name. */
final class Query {
  private enum Flag {
    TRUE,
    FALSE
  }

  private enum Order {
    DEFAULT,
    PCI
  }

  private final Context context;
  private final Snapshot snapshot;
  private final boolean mayKnowCaller;
  private @Nullable Variables variables;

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

  /** A route whose replies are shared must vary by it. */
  boolean isRoot() {
    return CallerConnection.of(context).uid().equals(OptionalLong.of(0));
  }

  Snapshot snapshot() {
    return snapshot;
  }

  Variables variables() {
    if (variables == null) {
      Map<String, String> values = new HashMap<>();
      if (context.queryString() != null) {
        context
            .queryParamMap()
            .forEach((name, all) -> all.stream().limit(1).forEach(one -> values.put(name, one)));
      }
      variables = new Variables(values);
    }
    return variables;
  }

  Optional<String> text(String name) {
    return variables().text(name);
  }

  boolean wantsDetails() {
    return variables().choice("details", Flag.TRUE) == Flag.TRUE;
  }

  /** The GPUs and the rank of the process that asks. */
  CallerEnvironment caller() {
    return new CallerEnvironment(variables(), snapshot);
  }

  byte[] body() {
    return RequestBody.of(context);
  }

  /** The device or tile in the path. */
  Target target() {
    return target(context.pathParam("id"));
  }

  /** The ids of the devices in {@code visible}, if that is given. */
  Optional<Set<String>> visible() {
    return text("visible")
        .map(list -> NamedDevices.visible(variables().items("visible"), snapshot));
  }

  Snapshot visibleSnapshot() {
    Snapshot seen = visible().map(snapshot::only).orElse(snapshot);
    return variables().choice("order", Order.DEFAULT) == Order.PCI ? seen.inPciOrder() : seen;
  }

  /** The job that {@code visible}, {@code order}, {@code hierarchy} and {@code mask} describe. */
  JobView job() {
    Snapshot seen = visibleSnapshot();
    Hierarchy hierarchy = variables().choice("hierarchy", Hierarchy.COMPOSITE);
    return new JobView(seen, hierarchy, variables().mask("mask"));
  }

  Target target(String id) {
    return NamedDevices.find(id, snapshot)
        .orElseThrow(() -> new Refusal(404, NamedDevices.unknown(id, snapshot)));
  }

  static Refusal refusal(Rejection rejection) {
    int status =
        switch (rejection.kind()) {
          case BAD_VALUE -> 400;
          case CONFLICT -> 409;
          case NOT_NOW -> 503;
        };
    return new Refusal(status, String.valueOf(rejection.getMessage()));
  }
}
