package org.zesd.internal.server.rest;

import java.util.List;
import java.util.Optional;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;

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

  private static void write(JsonWriter json, Snapshot snapshot, DeviceSnapshot device, long uid) {
    Sample count = Target.of(device).get(Reading.PROCESS_COUNT);
    List<Sample> all =
        device.readings().all(Reading.PROCESS_MEMORY).stream().filter(Sample::isPresent).toList();
    List<Sample> visible =
        all.stream()
            .filter(
                process -> uid == 0 || process.part().labels().get(1).equals(Long.toString(uid)))
            .toList();
    List<Job> jobs =
        snapshot.runningJobs().stream().filter(job -> job.holdsAnyOf(Target.of(device))).toList();
    boolean isKnown = count.isPresent() || !visible.isEmpty();
    json.field("id", device.id());
    if (isKnown) {
      json.objects("processes", visible, process -> process(json, process, jobs));
    } else {
      json.field("processes", null);
    }
    json.field("hidden", count.isPresent() ? Math.max(0, count.number() - visible.size()) : null);
    json.object(
        "unavailable",
        reasons ->
            reasons.fieldIfPresent(isKnown ? "other_processes" : "processes", count.reason()));
  }

  private static void process(JsonWriter json, Sample process, List<Job> jobs) {
    List<Optional<String>> labels =
        process.part().labels().stream()
            .map(label -> Optional.of(label).filter(known -> !known.isEmpty()))
            .toList();
    Optional<Long> uid = labels.get(1).map(Long::valueOf);
    List<String> candidates =
        jobs.stream()
            .filter(job -> job.owner().uid() == null || uid.equals(Optional.of(job.owner().uid())))
            .map(Job::id)
            .distinct()
            .toList();
    json.field("pid", labels.get(0).map(Long::valueOf))
        .field("uid", uid)
        .field("command", labels.get(2))
        .field("job", candidates.size() == 1 ? candidates.get(0) : null);
    json.field(process.reading().declaration().field(), process.number());
  }
}
