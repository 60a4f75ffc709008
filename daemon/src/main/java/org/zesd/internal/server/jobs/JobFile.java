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
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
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
 * {@code #zesd user=alice}. A file without those has run since it was written. An epilog renames
 * the file, which works in a full folder too.
 */
final class JobFile {
  private static final int MAX_BYTES = 16_384;

  private static final String SECONDS = "[0-9]{1,9}\\.[0-9]{1,9}";
  private static final Pattern ENDED_NAME =
      Pattern.compile("\\.ended\\.(.+)\\.(" + SECONDS + ")(?:\\.(lost|aborted))?");
  private static final String SETTING = "#zesd ";
  private static final Pattern SEPARATOR = Pattern.compile("[\\h,]+");

  private record Named(int line, String id) {}

  /** What the file means among these devices. */
  private record Resolved(List<DeviceFacts> among, Job job, List<String> faults) {}

  private final Path path;
  private final FileTime modified;
  private final long modifiedNanos;
  private final boolean wasSettled;
  private final Map<String, String> settings = new HashMap<>();
  private final List<Named> devices = new ArrayList<>();
  private @Nullable Resolved resolved;

  JobFile(Path path, FileTime modified, byte[] content) throws IOException {
    if (content.length > MAX_BYTES) {
      throw new IOException("it is larger than 16 KiB");
    }
    this.path = path;
    this.modified = modified;
    modifiedNanos = nanosOf(modified);
    wasSettled = Duration.between(modified.toInstant(), Instant.now()).abs().toSeconds() >= 1;
    int number = 0;
    for (String line : TextFile.decode(content).lines().toList()) {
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
    String name = Text.printable(path.getFileName());
    Matcher ended = ENDED_NAME.matcher(name);
    settings.putIfAbsent("id", ended.matches() ? ended.group(1) : name);
    if (ended.matches()) {
      settings.putIfAbsent("end", ended.group(2));
      settings.put("ending", Objects.requireNonNullElse(ended.group(3), ""));
    }
  }

  static JobFile read(Path path, FileTime modified) throws IOException {
    try (InputStream in = Files.newInputStream(path, LinkOption.NOFOLLOW_LINKS)) {
      return new JobFile(path, modified, in.readNBytes(MAX_BYTES + 1));
    }
  }

  static boolean hasEnded(Path file) {
    return ENDED_NAME.matcher(String.valueOf(file.getFileName())).matches();
  }

  /** On the monotonic clock, between its zero and now. */
  static long nanosOf(FileTime time) {
    ClockPair now = ClockPair.now();
    Instant wall = time.toInstant();
    return wall.isAfter(now.wall())
        ? now.nanos()
        : wall.isBefore(now.wallAt(0)) ? 0 : now.nanosAt(wall);
  }

  /** A file can change twice within one tick of the kernel's clock, and keep its time. */
  boolean isStillRight(FileTime now) {
    return now.equals(modified) && wasSettled;
  }

  Optional<String> setting(String key) {
    return Optional.ofNullable(settings.get(key));
  }

  /** The status is public, so no fault quotes the file. */
  Job job(List<DeviceSnapshot> known, List<DeviceFacts> facts, Collection<String> publicFaults) {
    if (resolved == null || !resolved.among().equals(facts)) {
      List<String> faults = new ArrayList<>();
      resolved = new Resolved(facts, resolve(known, faults), faults);
    }
    if (resolved.job().isRunning()) {
      publicFaults.addAll(resolved.faults());
    }
    return resolved.job();
  }

  private Job resolve(List<DeviceSnapshot> known, List<String> publicFaults) {
    Set<Job.Holding> holdings = new LinkedHashSet<>();
    List<String> unknown = new ArrayList<>();
    for (Named device : devices) {
      List<Target> found = Ids.findGiven(device.id, known);
      if (found.size() == 1 || (device.id.equals(Ids.ALL) && !found.isEmpty())) {
        found.forEach(target -> holdings.add(Job.Holding.of(target)));
      } else if (device.id.equals(Ids.ALL)) {
        unknown.add("the daemon has found no GPU");
      } else {
        String why = found.isEmpty() ? "no device has that id" : "that id fits several devices";
        publicFaults.add(path + ":" + device.line + ": " + why);
        unknown.add("the daemon cannot read " + Text.printable(device.id));
      }
    }
    // A hook's file has settings, and one that is being written may still be empty.
    if (devices.isEmpty() && wasSettled && settings.size() == 1) {
      publicFaults.add(path + " names no device");
    }
    List<String> faults = new ArrayList<>(setting("fault").stream().toList());
    setting("ending")
        .filter("aborted"::equals)
        .ifPresent(any -> faults.add("the scheduler aborted the job"));
    faults.addAll(unknown);
    Job.Kind kind = kind();
    String uid = settings.getOrDefault("uid", "");
    return new Job(
        setting("id").orElseThrow(),
        settings.getOrDefault("start", modified.toString()),
        kind,
        new Job.Owner(
            uid.matches("[0-9]{1,10}") ? Long.valueOf(uid) : null,
            settings.get("user"),
            settings.get("account"),
            settings.get("partition"),
            settings.get("leader"),
            settings.get("sluid")),
        nanos("start").orElse(modifiedNanos),
        kind == Job.Kind.EARLIER_BOOT ? Long.valueOf(0) : nanos("end").orElse(null),
        List.copyOf(holdings),
        null,
        faults,
        !unknown.isEmpty());
  }

  private Job.Kind kind() {
    boolean hasStart = nanos("start").isPresent();
    if (setting("boot")
        .map(boot -> !boot.equals(Machine.BOOT_ID))
        .orElseGet(() -> modifiedNanos == 0 && modified.toInstant().isBefore(Machine.bootedAt()))) {
      return Job.Kind.EARLIER_BOOT;
    } else if (nanos("end").isPresent() && settings.containsKey("unmeasured")) {
      return hasStart ? Job.Kind.ABANDONED : Job.Kind.UNANNOUNCED;
    } else if (setting("ending").equals(Optional.of("lost"))) {
      return Job.Kind.ABANDONED;
    }
    return hasStart ? Job.Kind.HOOKED : Job.Kind.PLAIN;
  }

  private Optional<Long> nanos(String key) {
    return setting(key)
        .filter(seconds -> seconds.matches(SECONDS))
        .map(seconds -> new BigDecimal(seconds).movePointRight(9).longValue());
  }
}
