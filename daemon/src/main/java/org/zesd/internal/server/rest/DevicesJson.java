package org.zesd.internal.server.rest;

import java.util.Map;
import java.util.Optional;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.DeviceFacts;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Hierarchy;
import org.zesd.internal.model.Identity;
import org.zesd.internal.model.Numbering;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.topology.Device;
import org.zesd.topology.Locality;

/** The inventory. */
public final class DevicesJson {
  private final JsonWriter json;
  private final Snapshot snapshot;
  private final boolean showSerials;

  private DevicesJson(JsonWriter json, Snapshot snapshot, boolean showSerials) {
    this.json = json;
    this.snapshot = snapshot;
    this.showSerials = showSerials;
  }

  public static byte[] all(Snapshot snapshot, boolean showSerials) {
    return JsonWriter.document(
        json -> {
          DevicesJson writer = new DevicesJson(json, snapshot, showSerials);
          json.field("simulated", snapshot.probe().simulated());
          json.objects("devices", snapshot.devices(), device -> writer.device(Target.of(device)));
        });
  }

  public static byte[] one(Snapshot snapshot, Target target, boolean showSerials) {
    return JsonWriter.document(
        json -> {
          DevicesJson writer = new DevicesJson(json, snapshot, showSerials);
          if (target.part().onTile()) {
            writer.tile(target);
            json.field("device_id", target.device().id());
          } else {
            writer.device(target);
          }
        });
  }

  private void device(Target card) {
    DeviceSnapshot device = card.device();
    json.field("id", card.id()).field("bdf", device.bdf()).field("uuid", card.uuid());
    product(device);
    json.field("up", device.facts().up());
    memory(card);
    surroundings(device);
    masks(card);
    json.field("physical_function", snapshot.cardOf(device).map(DeviceSnapshot::id));
    json.field("virtual_function", device.identity().isVirtual());
    json.field(
        "virtual_functions",
        snapshot.devices().stream()
            .filter(
                other ->
                    snapshot.cardOf(other).map(DeviceSnapshot::id).equals(Optional.of(device.id())))
            .map(DeviceSnapshot::id)
            .toList());
    json.objects("tiles", card.tiles(), this::tile);
  }

  private void tile(Target tile) {
    json.field("id", tile.id()).field("uuid", tile.uuid());
    memory(tile);
    masks(tile);
  }

  private void product(DeviceSnapshot device) {
    Identity identity = device.identity();
    Map<Device.Text, String> texts = device.facts().texts(showSerials);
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
  }

  private void memory(Target target) {
    Optional<DeviceFacts.Fitted> fitted =
        Optional.ofNullable(target.device().facts().memory().get(target.part().tile()));
    json.field("memory_bytes", fitted.map(DeviceFacts.Fitted::bytes));
    json.field(
        "memory_type",
        fitted.map(DeviceFacts.Fitted::type).filter(type -> !type.equals("unknown")));
  }

  private void surroundings(DeviceSnapshot device) {
    Optional<Locality> near =
        Optional.ofNullable(snapshot.export()).map(export -> export.locality(device.id()));
    json.field("numa_nodes", near.map(locality -> locality.numaNodes().stream().boxed().toList()));
    json.field("cpus", near.map(Locality::cpus)).field("nics", near.map(Locality::nics));
    json.field("drm_nodes", device.identity().kernel().drmNodes());
    json.objectOrNull(
        "pcie",
        device.facts().pcie(snapshot.numbering()),
        link ->
            json.field("generation", link.generation())
                .field("lanes", link.lanes())
                .field("bandwidth_bytes_per_second", link.bytesPerSecond()));
  }

  private void masks(Target target) {
    Numbering numbering = snapshot.numbering();
    json.objectOrNull(
        "affinity_mask",
        numbering.mask(target, Hierarchy.COMPOSITE),
        composite ->
            json.field("composite", composite)
                .field("flat", numbering.mask(target, Hierarchy.FLAT)));
  }
}
