package org.zesd.internal.server.rest;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.DeviceProcess;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.os.User;

/** The processes on a device that one user may see: their own, or all for root. */
public final class ProcessesJson {
  private ProcessesJson() {}

  public static byte[] of(Snapshot snapshot, DeviceSnapshot device, long uid) {
    return JsonWriter.document(json -> write(json, snapshot, device, uid));
  }

  static byte[] all(Snapshot snapshot, long uid) {
    return JsonWriter.document(
        json ->
            json.field("simulated", snapshot.probe().simulated())
                .objects(
                    "devices", snapshot.devices(), device -> write(json, snapshot, device, uid)));
  }

  static List<DeviceProcess> visibleTo(long uid, Snapshot snapshot, DeviceSnapshot device) {
    // Simulated processes are nobody's, and so the daemon's own user's.
    boolean ownsUnknown = snapshot.probe().simulated() && uid == User.UID;
    return DeviceProcess.of(device).stream()
        .filter(process -> uid == 0 || (process.uid() == null ? ownsUnknown : process.uid() == uid))
        .toList();
  }

  private static void write(JsonWriter json, Snapshot snapshot, DeviceSnapshot device, long uid) {
    Sample count = Target.of(device).get(Reading.PROCESS_COUNT);
    List<DeviceProcess> visible = visibleTo(uid, snapshot, device);

    boolean isKnown = count.isPresent() || !visible.isEmpty();
    json.field("id", device.id());
    if (isKnown) {
      json.objects(
          "processes",
          visible,
          process -> process(json, process, jobOf(process, snapshot, device)));
    } else {
      json.field("processes", null);
    }
    json.field("hidden", count.isPresent() ? Math.max(0, count.number() - visible.size()) : null);
    json.object(
        "unavailable",
        reasons ->
            reasons.fieldIfPresent(isKnown ? "other_processes" : "processes", count.reason()));
  }

  static @Nullable String jobOf(DeviceProcess process, Snapshot snapshot, DeviceSnapshot device) {
    List<Job> running = snapshot.runningJobs();
    List<Job> holders = running.stream().filter(job -> job.holdsAnyOf(Target.of(device))).toList();
    return process.job(running, holders).map(Job::id).orElse(process.jobOfCgroup());
  }

  private static void process(JsonWriter json, DeviceProcess process, @Nullable String job) {
    json.field("pid", process.pid())
        .field("uid", process.uid())
        .field("command", process.command());
    json.field("arguments", process.words().isEmpty() ? null : process.words());
    json.field("job", job);
    json.field("container", process.container());
    List<Sample> readings =
        List.of(process.memory(), process.utilization(), process.compute(), process.media());
    readings.forEach(
        sample ->
            json.field(
                sample.reading().declaration().field(),
                sample.isPresent() ? sample.number() : null));
    json.object(
        "unavailable",
        reasons ->
            readings.forEach(
                sample ->
                    reasons.fieldIfPresent(
                        sample.reading().declaration().field(), sample.reason())));
  }
}
