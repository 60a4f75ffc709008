package org.zesd.internal.doctor;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.zesd.internal.json.Json;

/** What a daemon says of itself, of its devices and of their readings. */
public record Evidence(Json status, List<Json> devices, List<Json> telemetry) {
  /** Takes a way to get the reply to a path. */
  public static Evidence from(Function<String, Json> daemon) {
    // The devices go first, since they are refused until the status is final.
    List<Json> devices = daemon.apply("/v1/devices").get("devices").items();
    return new Evidence(
        daemon.apply("/v1/status"), devices, daemon.apply("/v1/telemetry").get("devices").items());
  }

  public boolean isSimulated() {
    return status.get("simulated").isTrue();
  }

  public Set<String> addresses() {
    return devices.stream()
        .filter(device -> device.get("up").isTrue())
        .map(device -> device.get("bdf").text(""))
        .collect(Collectors.toSet());
  }

  /** What an init mode answered, or "" if it was not tried. */
  String answerOf(String mode) {
    return status.get("init_attempts").items().stream()
        .filter(attempt -> attempt.get("mode").text("").equals(mode))
        .map(attempt -> attempt.get("answer").text(""))
        .collect(joining());
  }
}
