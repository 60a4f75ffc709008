package org.zesd.internal.model;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.Group;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;

/**
 * One process on one device.
 *
 * @param jobOfCgroup the id or SLUID of the job in whose cgroup it is
 * @param arguments each with a NUL after it; "" if they are not known
 */
public record DeviceProcess(
    long pid,
    @Nullable Long uid,
    @Nullable String command,
    Sample memory,
    Sample utilization,
    Sample compute,
    Sample media,
    @Nullable String jobOfCgroup,
    @Nullable String container,
    String arguments) {

  /** The busiest first. None if the list has been withdrawn. */
  public static List<DeviceProcess> of(DeviceSnapshot device) {
    Map<Part, Map<Reading, Sample>> byProcess = new LinkedHashMap<>();
    for (Sample sample : device.readings().of(Domain.PROCESSES)) {
      if (sample.reading().declaration().group() == Group.PROCESSES) {
        byProcess
            .computeIfAbsent(sample.part(), any -> new EnumMap<>(Reading.class))
            .put(sample.reading(), sample);
      }
    }
    byProcess.values().removeIf(samples -> samples.values().stream().noneMatch(Sample::isPresent));
    return byProcess.entrySet().stream()
        .map(process -> of(process.getKey(), process.getValue()))
        .sorted(
            Comparator.comparingDouble((DeviceProcess process) -> -process.utilization.number())
                .thenComparingDouble(process -> -process.memory.number()))
        .toList();
  }

  private static DeviceProcess of(Part part, Map<Reading, Sample> samples) {
    Function<Reading, Sample> sample =
        reading -> samples.getOrDefault(reading, Sample.absent(reading, part, Reason.UNSUPPORTED));
    List<String> labels = part.labels();
    return new DeviceProcess(
        labels.get(0).isEmpty() ? 0 : Long.parseLong(labels.get(0)),
        labels.get(1).isEmpty() ? null : Long.valueOf(labels.get(1)),
        known(labels.get(2)),
        sample.apply(Reading.PROCESS_MEMORY),
        sample.apply(Reading.PROCESS_UTILIZATION),
        sample.apply(Reading.PROCESS_COMPUTE),
        sample.apply(Reading.PROCESS_MEDIA),
        known(sample.apply(Reading.PROCESS_JOB).text()),
        known(sample.apply(Reading.PROCESS_CONTAINER).text()),
        Objects.requireNonNullElse(sample.apply(Reading.PROCESS_ARGUMENTS).text(), ""));
  }

  private static @Nullable String known(@Nullable String text) {
    return text == null || text.isEmpty() ? null : text;
  }

  /** Its command line, or nothing if that is not known. */
  public List<String> words() {
    return arguments.isEmpty()
        ? List.of()
        : List.of(arguments.replaceFirst("\0+$", "").split("\0", -1));
  }

  /** Its cgroup's job, wherever that has its cards. */
  public Optional<Job> jobByCgroup(List<Job> running) {
    return running.stream()
        .filter(
            job ->
                job.id().equals(jobOfCgroup)
                    || (jobOfCgroup != null && jobOfCgroup.equals(job.owner().sluid())))
        .findFirst();
  }

  /** Where no cgroup tells, its user's job among those that hold the card, if there is just one. */
  public Optional<Job> job(List<Job> running, List<Job> holders) {
    if (jobOfCgroup != null) {
      return jobByCgroup(running);
    }
    List<Job> candidates =
        holders.stream()
            .filter(job -> job.owner().uid() == null || job.owner().uid().equals(uid))
            .toList();
    return candidates.stream().map(Job::id).distinct().count() == 1
        ? Optional.of(candidates.get(0))
        : Optional.empty();
  }
}
