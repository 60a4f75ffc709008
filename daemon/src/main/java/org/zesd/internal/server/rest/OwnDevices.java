package org.zesd.internal.server.rest;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.zesd.internal.model.JobView;
import org.zesd.internal.model.Target;
import org.zesd.internal.server.http.Refusal;
import org.zesd.internal.server.launch.CallerEnvironment;
import org.zesd.internal.server.launch.NamedDevices;

/** The devices that a call of the libraries is about. */
final class OwnDevices {
  private static final Pattern INDEX = Pattern.compile("(?:xpu:)?([0-9]{1,4})");

  private OwnDevices() {}

  /** Those in {@code device}, or else all of the process's. No two of them overlap. */
  static List<Target> of(CallerEnvironment caller) {
    Set<String> named = caller.variables().items("device");
    Stream<Target> all =
        named.isEmpty() ? withWholeCards(caller.job()) : named.stream().map(id -> find(id, caller));
    Map<String, Target> byId = new TreeMap<>();
    all.forEach(target -> byId.put(target.id(), target));
    return Target.merged(List.copyOf(byId.values()));
  }

  private static Stream<Target> withWholeCards(JobView job) {
    return Stream.concat(job.usable(false).stream(), job.usable(true).stream());
  }

  private static Target find(String id, CallerEnvironment caller) {
    Matcher index = INDEX.matcher(id);
    if (!index.matches()) {
      return NamedDevices.find(id, caller.node())
          .orElseThrow(() -> new Refusal(404, NamedDevices.unknown(id, caller.node())));
    }
    List<Target> numbered = caller.numbered();
    return numbered.stream()
        .skip(Integer.parseInt(index.group(1)))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    404,
                    "this process has " + numbered.size() + " devices, so none is '" + id + "'"));
  }
}
