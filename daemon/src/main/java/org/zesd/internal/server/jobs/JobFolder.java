package org.zesd.internal.server.jobs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.os.Text;

/** The scheduler's word on which job has which device: a folder with one {@link JobFile} each. */
public final class JobFolder implements JobSource {
  private static final int MAX_JOBS = 256;
  private static final int MAX_FAULTS = 10;

  /** Jobs that ended while the daemon was down can be many more. */
  private static final int MAX_FILES = 2048;

  private final Path folder;
  private Map<Path, JobFile> known = Map.of();

  public JobFolder(Path folder) {
    this.folder = folder;
  }

  @Override
  public Problem silence() {
    return Problem.of(ProblemCode.BAD_JOB_FILE, folder + " does not answer");
  }

  @Override
  public Holdings read(List<DeviceSnapshot> devices) {
    List<String> faults = new ArrayList<>();
    Map<Path, JobFile> files = new LinkedHashMap<>();
    // A job has two files for a moment as it ends. That of its end sorts first.
    Map<String, Job> jobs = new LinkedHashMap<>();
    for (Path path : list(faults)) {
      try {
        FileTime modified = Files.getLastModifiedTime(path, LinkOption.NOFOLLOW_LINKS);
        JobFile old = known.get(path);
        JobFile file =
            old != null && old.isStillRight(modified) ? old : new JobFile(path, modified);
        files.put(path, file);
        file.job(devices, faults).ifPresent(job -> jobs.putIfAbsent(job.key(), job));
      } catch (NoSuchFileException e) {
        // The job has just ended.
      } catch (IOException e) {
        faults.add(path + ": " + Text.cause(e));
      }
    }
    known = files;
    return new Holdings(
        List.copyOf(jobs.values()),
        faults.stream()
            .limit(MAX_FAULTS)
            .map(fault -> Problem.of(ProblemCode.BAD_JOB_FILE, fault))
            .toList());
  }

  private List<Path> list(List<String> faults) {
    // The first prolog creates the folder. Opening a FIFO to list it would wait for a writer.
    if (!folder.toFile().isDirectory()) {
      if (folder.toFile().exists()) {
        faults.add(folder + " is not a folder");
      }
      return List.of();
    }
    try (Stream<Path> listing = Files.list(folder)) {
      Map<Boolean, List<Path>> byEnded =
          listing
              .filter(file -> isEnded(file) || !String.valueOf(file.getFileName()).startsWith("."))
              .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
              .limit(MAX_FILES)
              .sorted()
              .collect(Collectors.partitioningBy(JobFolder::isEnded));
      List<Path> running = byEnded.getOrDefault(false, List.of());
      if (running.size() > MAX_JOBS) {
        faults.add(folder + " has more than " + MAX_JOBS + " jobs");
      }
      return Stream.concat(
              byEnded.getOrDefault(true, List.of()).stream(), running.stream().limit(MAX_JOBS))
          .toList();
    } catch (IOException e) {
      faults.add(folder + ": " + Text.cause(e));
    } catch (UncheckedIOException e) {
      faults.add(folder + ": " + e.getMessage());
    }
    return List.of();
  }

  private static boolean isEnded(Path file) {
    return String.valueOf(file.getFileName()).startsWith(JobFile.ENDED);
  }
}
