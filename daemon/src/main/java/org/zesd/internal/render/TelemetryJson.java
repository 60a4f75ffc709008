package org.zesd.internal.render;

import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.readings.Group;
import org.zesd.internal.snapshot.DeviceSnapshot;
import org.zesd.internal.snapshot.Snapshot;
import org.zesd.internal.snapshot.Target;

/** The newest readings. */
public final class TelemetryJson {
  private TelemetryJson() {}

  public static byte[] all(Snapshot snapshot) {
    return JsonWriter.document(
        json -> {
          json.field("sampled_at", snapshot.sampledAt())
              .field("simulated", snapshot.probe().simulated());
          json.objects("devices", snapshot.devices(), device -> write(json, Target.of(device)));
        });
  }

  public static byte[] one(Target target) {
    return JsonWriter.document(
        json -> {
          write(json, target);
          if (target.part().onTile()) {
            json.field("device_id", target.device().id())
                .field("sampled_at", target.device().sampledAt());
          }
        });
  }

  private static void write(JsonWriter json, Target target) {
    DeviceSnapshot device = target.device();
    json.field("id", target.id());
    if (!target.part().onTile()) {
      json.field("bdf", device.bdf())
          .field("up", device.facts().up())
          .field("sampled_at", device.sampledAt());
    }
    new ReadingsJson(json, device.readings())
        .values(Group.NONE, target.part())
        .groups(target.part())
        .end();
    if (!target.part().onTile()) {
      json.objects("tiles", target.tiles(), tile -> write(json, tile));
    }
  }
}
