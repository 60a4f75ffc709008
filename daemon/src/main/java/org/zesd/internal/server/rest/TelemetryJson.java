package org.zesd.internal.server.rest;

import java.util.List;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Health;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Group;

/** The newest readings. */
public final class TelemetryJson {
  private TelemetryJson() {}

  public static byte[] all(Snapshot snapshot) {
    return JsonWriter.document(
        json -> {
          json.field("sampled_at", snapshot.sampledAt())
              .field("simulated", snapshot.probe().simulated());
          json.objects(
              "devices", snapshot.devices(), device -> write(json, snapshot, Target.of(device)));
        });
  }

  public static byte[] one(Snapshot snapshot, Target target) {
    return JsonWriter.document(
        json -> {
          write(json, snapshot, target);
          if (target.part().onTile()) {
            json.field("device_id", target.device().id())
                .field("sampled_at", target.device().sampledAt());
          }
        });
  }

  private static void write(JsonWriter json, Snapshot snapshot, Target target) {
    DeviceSnapshot device = target.device();
    json.field("id", target.id());
    if (!target.part().onTile()) {
      json.field("bdf", device.bdf())
          .field("up", device.facts().up())
          .field("sampled_at", device.sampledAt());
      Health health = device.health();
      json.object(
          "health", same -> json.field("state", health.state()).field("reasons", health.reasons()));
    }
    List<Job> jobs = snapshot.runningJobs().stream().filter(job -> job.holdsAnyOf(target)).toList();
    json.field("jobs", jobs.stream().map(Job::id).distinct().toList());
    json.field(
        "shared",
        jobs.stream()
            .anyMatch(job -> jobs.stream().anyMatch(other -> job.shares(other, device.id()))));
    new ReadingsJson(json, device.readings())
        .values(Group.NONE, target.part())
        .groups(target.part())
        .end();
    if (!target.part().onTile()) {
      json.objects("tiles", target.tiles(), tile -> write(json, snapshot, tile));
    }
  }
}
