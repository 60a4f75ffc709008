package org.zesd.internal.server.jobs;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.DeviceFacts;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Ids;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Target;
import org.zesd.internal.os.ClockPair;
import org.zesd.internal.os.Machine;
import org.zesd.internal.os.Text;
import org.zesd.internal.os.TextFile;

/**
 * One job's file: its devices, one to a line. A prolog adds what else it knows in comments such as
 * {@code #zesd user=alice}. A file without those has run since it was written.
 */
final class JobFile {
  static final String ENDED = ".ended.";
  private static final String SETTING = "#zesd ";
  private static final int MAX_BYTES = 16_384;
  private static final Pattern SEPARATOR = Pattern.compile("[\\h,]+");

  private record Named(int line, String id) {}

  /** What the file means among these devices. */
  private record Resolved(List<DeviceFacts> among, Optional<Job> job, List<String> faults) {}

  private final Path path;
  private final FileTime modified;
  private final long modifiedNanos;
  private final boolean wasSettled;
  private final Map<String, String> settings = new HashMap<>();
  private final List<Named> devices = new ArrayList<>();
  private @Nullable Resolved resolved;

  JobFile(Path path, FileTime modified) throws IOException {
    this.path = path;
    this.modified = modified;
    ClockPair now = ClockPair.now();
    Instant earliest = now.wallAt(0);
    Instant written = modified.toInstant();
    modifiedNanos =
        written.isAfter(now.wall())
            ? now.nanos()
            : written.isBefore(earliest) ? 0 : now.nanosAt(written);
    wasSettled = Duration.between(written, now.wall()).abs().toSeconds() >= 1;
    int number = 0;
    for (String line : text(path).lines().toList()) {
      number++;
      if (line.startsWith(SETTING) && line.contains("=")) {
        int equals = line.indexOf('=');
        settings.put(
            line.substring(SETTING.length(), equals), Text.printable(line.substring(equals + 1)));
      }
      for (String id : SEPARATOR.split(line.replaceFirst("#.*", ""), -1)) {
        if (!id.isEmpty()) {
          devices.add(new Named(number, id));
        }
      }
    }
  }

  private static String text(Path path) throws IOException {
    try (InputStream in = Files.newInputStream(path, LinkOption.NOFOLLOW_LINKS)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new IOException("it is larger than 16 KiB");
      }
      return TextFile.decode(bytes);
    }
  }

  /** A file can change twice within one tick of the kernel's clock, and keep its time. */
  boolean isStillRight(FileTime now) {
    return now.equals(modified) && wasSettled;
  }

  /** Empty for a file of an earlier boot. The status is public, so no fault quotes the file. */
  Optional<Job> job(List<DeviceSnapshot> known, List<String> publicFaults) {
    List<DeviceFacts> facts = DeviceSnapshot.factsOf(known);
    if (resolved == null || !resolved.among().equals(facts)) {
      List<String> faults = new ArrayList<>();
      resolved = new Resolved(facts, resolve(known, faults), faults);
    }
    publicFaults.addAll(resolved.faults());
    return resolved.job();
  }

  private Optional<Job> resolve(List<DeviceSnapshot> known, List<String> publicFaults) {
    String name = Text.printable(path.getFileName());
    Optional<Long> start = nanos("start");
    Optional<Long> end = nanos("end");
    if (!settings.getOrDefault("boot", Machine.BOOT_ID).equals(Machine.BOOT_ID)
        || (name.startsWith(ENDED) && (start.isEmpty() || end.isEmpty()))) {
      return Optional.empty();
    }
    Set<Job.Holding> holdings = new LinkedHashSet<>();
    List<String> faults = new ArrayList<>();
    Optional.ofNullable(settings.get("fault")).ifPresent(faults::add);
    for (Named device : devices) {
      List<Target> found = Ids.findGiven(device.id, known);
      if (found.size() == 1 || device.id.equals(Ids.ALL)) {
        found.forEach(target -> holdings.add(Job.Holding.of(target)));
      } else {
        String why = found.isEmpty() ? "no device has that id" : "that id fits several devices";
        publicFaults.add(path + ":" + device.line + ": " + why);
        faults.add("the daemon cannot read " + Text.printable(device.id));
      }
    }
    String uid = settings.getOrDefault("uid", "");
    return Optional.of(
        new Job(
            settings.getOrDefault("id", name),
            settings.getOrDefault("start", modified.toString()),
            new Job.Owner(
                uid.matches("[0-9]{1,10}") ? Long.valueOf(uid) : null,
                settings.get("user"),
                settings.get("account"),
                settings.get("partition")),
            start.orElse(modifiedNanos),
            end.orElse(null),
            List.copyOf(holdings),
            null,
            faults));
  }

  private Optional<Long> nanos(String key) {
    return Optional.ofNullable(settings.get(key))
        .filter(seconds -> seconds.matches("[0-9]{1,9}\\.[0-9]{1,9}"))
        .map(seconds -> new BigDecimal(seconds).movePointRight(9).longValue());
  }
}
