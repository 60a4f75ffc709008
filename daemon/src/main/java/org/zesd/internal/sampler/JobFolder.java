package org.zesd.internal.sampler;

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
import org.jspecify.annotations.Nullable;
import org.zesd.internal.Problem;
import org.zesd.internal.Text;
import org.zesd.internal.snapshot.DeviceSnapshot;
import org.zesd.internal.snapshot.Ids;
import org.zesd.internal.snapshot.Job;
import org.zesd.internal.snapshot.Target;

/** The scheduler's word on which job has which device: one file a job, one device a line. */
public final class JobFolder {
  private static final int MAX_JOBS = 256;
  private static final int MAX_BYTES = 16_384;

  private final @Nullable Path folder;

  public JobFolder(@Nullable Path folder) {
    this.folder = folder;
  }

  List<Job> read(List<DeviceSnapshot> devices, List<Problem> problems) {
    if (folder == null) {
      return List.of();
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
    faults.stream().findFirst().ifPresent(fault -> problems.add(Problem.of("bad_job_file", fault)));
    return List.copyOf(jobs);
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
