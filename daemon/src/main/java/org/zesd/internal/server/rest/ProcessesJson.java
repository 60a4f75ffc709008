package org.zesd.internal.server.rest;

import java.util.List;
import java.util.Optional;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;

/** The processes on a device that one user may see: their own, or all for root. */
public final class ProcessesJson {
  private ProcessesJson() {}

  public static byte[] of(DeviceSnapshot device, long uid) {
    Sample count = Target.of(device).get(Reading.PROCESS_COUNT);
    List<Sample> visible =
        device.readings().all(Reading.PROCESS_MEMORY).stream()
            .filter(
                process -> uid == 0 || process.part().labels().get(1).equals(Long.toString(uid)))
            .toList();
    return JsonWriter.document(
        json -> {
          json.field("id", device.id());
          if (count.isPresent() || visible.stream().anyMatch(Sample::isPresent)) {
            json.objects("processes", visible, process -> process(json, process))
                .object(
                    "unavailable",
                    reasons -> {
                      if (!count.isPresent()) {
                        reasons.field("other_processes", count.reason());
                      }
                    });
          } else {
            json.field("processes", null)
                .object("unavailable", reasons -> reasons.field("processes", count.reason()));
          }
        });
  }

  private static void process(JsonWriter json, Sample process) {
    List<Optional<String>> labels =
        process.part().labels().stream()
            .map(label -> Optional.of(label).filter(known -> !known.isEmpty()))
            .toList();
    json.field("pid", labels.get(0).map(Long::valueOf))
        .field("uid", labels.get(1).map(Long::valueOf))
        .field("command", labels.get(2));
    json.field(process.reading().declaration().field(), process.number());
  }
}
