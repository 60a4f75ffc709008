package org.zesd.internal.server.jobs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.zesd.internal.model.DeviceFacts;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.os.Clock;
import org.zesd.internal.os.Machine;
import org.zesd.internal.os.Text;

/** The scheduler's word on which job has which device: a folder with one {@link JobFile} each. */
public final class JobFolder implements JobSource {
  private static final int MAX_JOBS = 256;
  private static final int MAX_FAULTS = 10;

  /** Jobs that ended while the daemon was down can be many more. */
  private static final int MAX_ENDED = 2048;

  private static final int MAX_NAMES = 32_768;
  private static final Duration TOLD_FOR = Duration.ofMinutes(5);

  /** A file that an epilog could not leave in the folder. */
  private record Told(JobFile file, long until) {}

  private final Path folder;
  private final Path log;
  private final RemovedFiles removed = new RemovedFiles();
  private final Queue<Told> told = new ArrayBlockingQueue<>(MAX_ENDED);
  private Map<Path, JobFile> known = Map.of();
  private long lastHookedNanos;
  private List<String> notices = List.of();

  /** The files of ended jobs in the last listing, with the job's key if the file was read. */
  private volatile Map<String, String> endedFiles = Map.of();

  /** Those that only wait for a hook to remove them. */
  private volatile Set<String> closedFiles = Set.of();

  /** {@code log} is the job log, which the hooks may believe to be elsewhere. */
  public JobFolder(Path folder, Path log) {
    this.folder = folder.toAbsolutePath();
    this.log = log;
  }

  public Path path() {
    return folder;
  }

  @Override
  public Job.Origin origin() {
    return Job.Origin.FOLDER;
  }

  @Override
  public Problem silence() {
    return Problem.of(ProblemCode.BAD_JOB_FILE, folder + " does not answer");
  }

  /** Takes the file of a job that has ended, as if it lay in the folder under that name. */
  public void tell(String name, byte[] content) throws IOException {
    if (!name.matches("[^/\\x00]+") || !JobFile.hasEnded(Path.of(name))) {
      throw new IOException("its name is not that of a job that has ended");
    }
    JobFile file = new JobFile(Path.of(name), FileTime.from(Instant.now()), content);
    while (!told.offer(new Told(file, Clock.SYSTEM.after(TOLD_FOR)))) {
      told.poll();
    }
  }

  /** The names of the files that a hook may remove now that these jobs are closed. */
  public List<String> close(Predicate<String> isClosed) {
    List<String> names =
        endedFiles.entrySet().stream()
            .filter(file -> closedFiles.contains(file.getKey()) || isClosed.test(file.getValue()))
            .map(Map.Entry::getKey)
            .sorted()
            .toList();
    if (!endedFiles.isEmpty()) {
      takeForClosed(names);
    }
    return names;
  }

  /** Has these files left unread. */
  public void takeForClosed(List<String> names) {
    closedFiles = Set.copyOf(names);
  }

  @Override
  public Holdings read(List<DeviceSnapshot> devices) {
    long nanos = System.nanoTime();
    Set<String> faults = new LinkedHashSet<>();
    Optional<List<Path>> listing = list(faults);
    listing.ifPresent(paths -> known = readAll(paths, faults));
    told.removeIf(each -> Clock.SYSTEM.hasReached(each.until));

    List<DeviceFacts> facts = DeviceSnapshot.factsOf(devices);
    Map<String, Job> jobs = new LinkedHashMap<>();

    for (Told each : told) {
      Job job = each.file.job(devices, facts, faults);
      jobs.putIfAbsent(job.key(), job);
      takeNotices(each.file, job);
    }
    if (listing.isPresent()) {
      Map<String, String> ended = new HashMap<>();
      listing.get().stream()
          .filter(this::isClosed)
          .forEach(path -> ended.put(String.valueOf(path.getFileName()), ""));
      known.forEach(
          (path, file) -> {
            Job job = file.job(devices, facts, faults);
            jobs.putIfAbsent(job.key(), job);
            takeNotices(file, job);
            if (!job.isRunning() && JobFile.hasEnded(path)) {
              ended.put(String.valueOf(path.getFileName()), job.key());
            }
          });
      endedFiles = ended;
      removed
          .after(jobs, nanos, longestPause(devices), () -> changedNanos(nanos))
          .forEach(job -> jobs.putIfAbsent(job.key(), job));
    } else {
      removed.loseSight();
    }
    return new Holdings(
        List.copyOf(jobs.values()),
        listing.isPresent() ? nanos : 0,
        Stream.concat(
                problems(ProblemCode.BAD_JOB_FILE, faults),
                problems(ProblemCode.HOOK_SETTINGS, notices))
            .toList());
  }

  private static Duration longestPause(List<DeviceSnapshot> devices) {
    return devices.stream()
        .map(DeviceSnapshot::period)
        .min(Comparator.naturalOrder())
        .orElse(Duration.ZERO)
        .multipliedBy(2)
        .plusSeconds(5);
  }

  private static Stream<Problem> problems(ProblemCode code, Collection<String> details) {
    return details.stream().limit(MAX_FAULTS).map(detail -> Problem.of(code, detail));
  }

  /** Those of the last job to begin count, also when it has ended. */
  private void takeNotices(JobFile file, Job job) {
    if (job.kind() != Job.Kind.HOOKED || job.startNanos() < lastHookedNanos) {
      return;
    }
    lastHookedNanos = job.startNanos();
    Optional<String> otherLog =
        file.setting("log")
            .filter(named -> !Machine.onThisHost(Path.of(named)).normalize().equals(log))
            .map(named -> "jobs.conf names the log " + named + ", and the daemon writes " + log);
    notices = Stream.concat(file.setting("notice").stream(), otherLog.stream()).toList();
  }

  private boolean isClosed(Path file) {
    return closedFiles.contains(String.valueOf(file.getFileName()));
  }

  private long changedNanos(long otherwise) {
    try {
      return JobFile.nanosOf(Files.getLastModifiedTime(folder));
    } catch (IOException e) {
      return otherwise;
    }
  }

  private Map<Path, JobFile> readAll(List<Path> paths, Set<String> faults) {
    Map<Path, JobFile> files = new LinkedHashMap<>();
    for (Path path : paths.stream().filter(each -> !isClosed(each)).toList()) {
      JobFile old = known.get(path);
      try {
        BasicFileAttributes now =
            Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (now.isRegularFile()) {
          FileTime modified = now.lastModifiedTime();
          files.put(
              path, old != null && old.isStillRight(modified) ? old : JobFile.read(path, modified));
        }
      } catch (NoSuchFileException e) {
        // The job has just ended.
      } catch (IOException e) {
        faults.add(path + ": " + Text.cause(e));
        Optional.ofNullable(old).ifPresent(last -> files.put(path, last));
      }
    }
    return files;
  }

  /** Those of jobs that have ended come first. Empty if the folder cannot be listed. */
  private Optional<List<Path>> list(Set<String> faults) {
    // The first prolog creates the folder. Opening a FIFO to list it would wait for a writer.
    if (!folder.toFile().isDirectory()) {
      if (folder.toFile().exists()) {
        faults.add(folder + " is not a folder");
      } else if (known.entrySet().stream()
          .anyMatch(
              file ->
                  !JobFile.hasEnded(file.getKey())
                      && file.getValue().setting("start").isPresent())) {
        faults.add(folder + " has gone, with the files of running jobs");
        return Optional.empty();
      }
      return Optional.of(List.of());
    }
    try (Stream<Path> listing = Files.list(folder)) {
      // A job that is being billed must not give way to a new one.
      List<Path> paths =
          listing
              .limit(MAX_NAMES)
              .sorted(
                  Comparator.comparing((Path file) -> !known.containsKey(file))
                      .thenComparing(file -> file))
              .toList();
      List<Path> closed = paths.stream().filter(this::isClosed).toList();
      List<Path> ended =
          paths.stream().filter(file -> JobFile.hasEnded(file) && !isClosed(file)).toList();
      List<Path> running =
          paths.stream()
              .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
              .toList();
      if (running.size() > MAX_JOBS) {
        faults.add(folder + " has more than " + MAX_JOBS + " jobs");
      }
      if (closed.size() > MAX_ENDED) {
        faults.add(
            "the hooks do not remove the files of closed jobs from "
                + folder
                + "; check ZESD_SOCKET in jobs.conf");
      }
      return Optional.of(
              Stream.of(
                      closed.stream(),
                      ended.stream().limit(MAX_ENDED).sorted(),
                      running.stream().limit(MAX_JOBS).sorted())
                  .flatMap(part -> part)
                  .toList())
          .filter(all -> paths.size() < MAX_NAMES);
    } catch (IOException e) {
      faults.add(folder + ": " + Text.cause(e));
    } catch (UncheckedIOException e) {
      faults.add(folder + ": " + e.getMessage());
    }
    return Optional.empty();
  }
}
