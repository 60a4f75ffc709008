package org.zesd.internal.server.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Ids;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Target;
import org.zesd.internal.os.Text;

/** The scheduler's word on which job has which device: one file a job, one device a line. */
public final class JobFolder implements JobSource {
  private static final int MAX_JOBS = 256;
  private static final int MAX_BYTES = 16_384;

  private final Path folder;

  public JobFolder(Path folder) {
    this.folder = folder;
  }

  @Override
  public Problem silence() {
    return Problem.of(ProblemCode.BAD_JOB_FILE, folder + " does not answer");
  }

  @Override
  public Holdings read(List<DeviceSnapshot> devices) {
    // Opening a FIFO to list it would wait for a writer.
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      return new Holdings(
          List.of(), List.of(Problem.of(ProblemCode.BAD_JOB_FILE, folder + " is not a folder")));
    }
    Set<Job> jobs = new LinkedHashSet<>();
    List<String> faults = new ArrayList<>();
    try (Stream<Path> listing = Files.list(folder)) {
      List<Path> files = listing.filter(JobFolder::isJobFile).limit(MAX_JOBS + 1).sorted().toList();
      if (files.size() > MAX_JOBS) {
        faults.add(folder + " has more than " + MAX_JOBS + " jobs");
      }
      files.forEach(file -> readJob(file, devices, jobs, faults));
    } catch (NoSuchFileException e) {
      // The first prolog creates the folder.
    } catch (IOException e) {
      faults.add(folder + ": " + Text.cause(e));
    } catch (UncheckedIOException e) {
      faults.add(folder + ": " + e.getMessage());
    }
    return new Holdings(
        List.copyOf(jobs),
        faults.stream()
            .limit(1)
            .map(fault -> Problem.of(ProblemCode.BAD_JOB_FILE, fault))
            .toList());
  }

  private static boolean isJobFile(Path file) {
    return !String.valueOf(file.getFileName()).startsWith(".")
        && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
  }

  private static void readJob(
      Path file, List<DeviceSnapshot> devices, Set<Job> jobs, List<String> faults) {
    try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new IOException("it is larger than 16 KiB");
      }
      int number = 0;
      for (String line : new String(bytes, UTF_8).replace("\ufeff", "").lines().toList()) {
        number++;
        for (String id : line.replaceFirst("#.*", "").split("[\\h,]+", -1)) {
          List<Target> found = id.isEmpty() ? List.of() : Ids.find(id, devices);
          if (found.size() == 1) {
            jobs.add(
                new Job(
                    Text.printable(file.getFileName()),
                    found.get(0).device().id(),
                    found.get(0).part()));
          } else if (!id.isEmpty()) {
            // The status is public, so it never repeats what a file holds.
            faults.add(
                file
                    + ":"
                    + number
                    + ": "
                    + (found.isEmpty() ? "no device has that id" : "that id fits several devices"));
          }
        }
      }
    } catch (NoSuchFileException e) {
      // The job has just ended.
    } catch (IOException e) {
      faults.add(file + ": " + Text.cause(e));
    }
  }
}
