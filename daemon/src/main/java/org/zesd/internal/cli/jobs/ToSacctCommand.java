package org.zesd.internal.cli.jobs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Text;
import org.zesd.internal.text.Units;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Store each ended job's summary in Slurm's accounting.",
    footer = {
      "",
      "Run it as root or a Slurm operator, with the logs of all of one cluster's nodes.",
      "Example: zesd to-sacct --since 2026-11-01 logs/*"
    })
public final class ToSacctCommand implements Runnable {
  private static final String JOBSTATS_WAS_SEEN = "jobstats";
  private static final int JOBS_AT_ONCE = 500;
  private static final int MOST_FAILURES_IN_A_ROW = 3;

  @Option(
      names = "--since",
      paramLabel = "DATE",
      converter = DateConverter.class,
      description = "Only jobs with a line that ended then or later.")
  private @Nullable Instant since;

  @Option(
      names = "--state",
      paramLabel = "FILE",
      description =
          "Note there which jobs are done, and ask Slurm only about those with a new line.")
  private @Nullable Path stateFile;

  @Parameters(paramLabel = "LOG", arity = "1..*", description = "Job logs, which may be gzipped.")
  private List<Path> files;

  private final Map<String, List<Summary.Part>> parts = new HashMap<>();
  private boolean siteHasJobstats;
  private long stored;
  private long failed;
  private int failuresInARow;

  @Override
  public void run() {
    JobLogs.read(
        files,
        report -> Slurm.RAW_ID.matcher(String.valueOf(report.labels().jobId())).matches(),
        (report, where) -> {
          Summary.Part part = Summary.Part.of(report);
          parts
              .computeIfAbsent(String.valueOf(report.labels().jobId()), id -> new ArrayList<>(1))
              .add(part);
        });
    Set<String> done = readState();
    siteHasJobstats = done.contains(JOBSTATS_WAS_SEEN);
    // The newest first, which are those that users wait for.
    List<String> ids =
        parts.keySet().stream()
            .filter(id -> isRecent(id) && !done.contains(stateOf(id)))
            .sorted(Comparator.comparingLong((String id) -> -Long.parseLong(id)))
            .toList();
    for (int from = 0; from < ids.size(); from += JOBS_AT_ONCE) {
      storeAll(ids.subList(from, Math.min(ids.size(), from + JOBS_AT_ONCE)));
    }
    System.out.println("Stored the summaries of " + Units.count((double) stored, "job") + ".");
    if (failed > 0) {
      throw new Failure(Units.count((double) failed, "job") + " could not be given a summary");
    }
  }

  private List<Summary.Part> partsOf(String id) {
    return parts.getOrDefault(id, List.of());
  }

  private boolean isRecent(String id) {
    Instant first = since;
    return first == null
        || partsOf(id).stream()
            .flatMap(part -> part.end().stream())
            .anyMatch(end -> !end.isBefore(first));
  }

  private void storeAll(List<String> ids) {
    List<SlurmJob> jobs;
    try {
      jobs = Slurm.inAccounting(ids);
    } catch (IOException e) {
      throw new Failure(
          "cannot ask sacct (" + Text.cause(e) + ")",
          "nothing is lost; run this again when it answers");
    }
    if (!siteHasJobstats && jobs.stream().anyMatch(Comment::isOfJobstats)) {
      siteHasJobstats = true;
      noteInState(JOBSTATS_WAS_SEEN);
    }
    Set<String> asked = Set.copyOf(ids);
    for (SlurmJob job : jobs) {
      if (job.hasEnded() && asked.contains(job.rawId()) && settle(job)) {
        noteInState(stateOf(job.rawId()));
      }
    }
  }

  /**
   * Returns true once there is nothing more to try. Another tool may yet overwrite a new comment.
   */
  private boolean settle(SlurmJob job) {
    Summary summary = Summary.of(job, partsOf(job.rawId())).orElse(null);
    if (summary == null || job.summary().filter(summary::knowsLessThan).isPresent()) {
      return true;
    }
    Comment comment = Comment.of(job, summary, siteHasJobstats).orElse(null);
    if (comment == null) {
      complain(job, "both its AdminComment and its SystemComment are another program's");
    } else if (!comment.isStoredIn(job)) {
      store(job, comment);
      return false;
    }
    return true;
  }

  private void store(SlurmJob job, Comment comment) {
    try {
      Slurm.setComment(job, comment.field(), comment.text());
      stored++;
      failuresInARow = 0;
    } catch (IOException e) {
      if (++failuresInARow >= MOST_FAILURES_IN_A_ROW) {
        throw new Failure(
            "sacctmgr keeps failing (" + Text.cause(e) + ")",
            "nothing is lost; run this again, as root or a Slurm operator");
      }
      complain(job, Text.cause(e));
    }
  }

  private void complain(SlurmJob job, String why) {
    failed++;
    System.err.println(Text.printable("zesd: job " + job.id() + " gets no summary: " + why));
  }

  /** It changes with any line of the job. */
  private String stateOf(String id) {
    return id
        + " "
        + partsOf(id).size()
        + " "
        + partsOf(id).stream()
            .mapToLong(part -> Math.round(part.total().get(Column.ENERGY_JOULES).orElse(0)))
            .sum();
  }

  private Set<String> readState() {
    try {
      return stateFile == null || !Files.exists(stateFile)
          ? Set.of()
          : Set.copyOf(Files.readAllLines(stateFile, ISO_8859_1));
    } catch (IOException e) {
      throw new Failure("cannot read " + stateFile, e);
    }
  }

  private void noteInState(String line) {
    try {
      if (stateFile != null) {
        Files.writeString(
            stateFile, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      }
    } catch (IOException e) {
      throw new Failure("cannot write " + stateFile, e);
    }
  }
}
