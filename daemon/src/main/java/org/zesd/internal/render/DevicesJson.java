package org.zesd.internal.render;

import java.util.Map;
import java.util.Optional;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.snapshot.DeviceFacts;
import org.zesd.internal.snapshot.Snapshot;
import org.zesd.internal.wire.Identity;
import org.zesd.topology.Device;

/** The inventory. */
public final class DevicesJson {
  private final JsonWriter json;
  private final boolean showSerials;

  private DevicesJson(JsonWriter json, boolean showSerials) {
    this.json = json;
    this.showSerials = showSerials;
  }

  public static byte[] all(Snapshot snapshot, boolean showSerials) {
    return JsonWriter.document(
        json -> {
          DevicesJson writer = new DevicesJson(json, showSerials);
          json.field("simulated", snapshot.probe().simulated());
          json.objects("devices", snapshot.devices(), device -> writer.device(Target.of(device)));
        });
  }

  public static byte[] one(Target target, boolean showSerials) {
    return JsonWriter.document(
        json -> {
          DevicesJson writer = new DevicesJson(json, showSerials);
          if (target.part().onTile()) {
            writer.tile(target);
            json.field("device_id", target.device().id());
          } else {
            writer.device(target);
          }
        });
  }

  private void device(Target card) {
    Identity identity = card.device().identity();
    Map<Device.Text, String> texts = card.device().facts().texts(showSerials);
    json.field("id", card.id()).field("bdf", card.device().bdf()).field("uuid", card.uuid());
    json.field("type", identity.type()).field("model", texts.get(Device.Text.MODEL));
    json.field("vendor", texts.get(Device.Text.VENDOR));
    if (showSerials) {
      json.field("serial_number", texts.get(Device.Text.SERIAL_NUMBER));
      json.field("board_number", texts.get(Device.Text.BOARD_NUMBER));
    }
    json.field(
        "pci_device_id", identity.deviceId() == 0 ? null : "0x%04x".formatted(identity.deviceId()));
    json.field("integrated", identity.integrated())
        .field("driver_version", identity.driverVersion());
    json.field("up", card.device().facts().up());
    memory(card);
    json.objects("tiles", card.tiles(), this::tile);
  }

  private void tile(Target tile) {
    json.field("id", tile.id()).field("uuid", tile.uuid());
    memory(tile);
  }

  private void memory(Target target) {
    Optional<DeviceFacts.Fitted> fitted =
        Optional.ofNullable(target.device().facts().memory().get(target.part().tile()));
    json.field("memory_bytes", fitted.map(DeviceFacts.Fitted::bytes));
    json.field(
        "memory_type",
        fitted.map(DeviceFacts.Fitted::type).filter(type -> !type.equals("unknown")));
  }
}
