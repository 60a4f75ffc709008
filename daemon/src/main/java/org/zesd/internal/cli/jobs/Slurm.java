package org.zesd.internal.cli.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Subprocess;
import org.zesd.internal.os.Text;

/** Asks Slurm's own commands about jobs, and has them change a comment. */
public final class Slurm {
  static final Pattern RAW_ID = Pattern.compile("[0-9]{1,10}");
  private static final Pattern ANY_ID = Pattern.compile("[0-9]{1,10}([_+][0-9]{1,10})?");
  private static final Duration LIMIT = Duration.ofSeconds(60);

  /** For a person who waits, and whom the daemon may be able to answer. */
  private static final Duration SHORT_LIMIT = Duration.ofSeconds(15);

  /** A comment may hold the usual delimiter, and line breaks. */
  private static final String DELIMITER = "\u001f";

  private static final Set<String> NOT_ENDED =
      Set.of("PENDING", "RUNNING", "SUSPENDED", "REQUEUED", "RESIZING");
  private static final Set<String> FOLLOWED_BY_ANOTHER =
      Set.of("REQUEUED", "RESIZING", "NODE_FAIL", "PREEMPTED", "BOOT_FAIL");
  private static final Pattern GPUS = Pattern.compile("(?:^|,)gres/gpu=([0-9]{1,9})(?:,|$)");
  private static final String FORMAT =
      "JobIDRaw,JobID,User,State,Start,NNodes,AllocTRES,AdminComment,SystemComment";
  private static final int FIELDS = 9;

  /** One attempt. */
  private record Row(
      String rawId,
      String id,
      String user,
      String state,
      String start,
      String nodes,
      String resources,
      String adminComment,
      String systemComment) {}

  /**
   * The jobs that an id stands for.
   *
   * @param doubt why Slurm could not say, on a machine that has Slurm
   */
  public record Answer(List<SlurmJob> jobs, Optional<String> doubt) {}

  private Slurm() {}

  /** An array's own id gives all its tasks. Without accounting, Slurm knows only recent jobs. */
  public static Answer find(String id) {
    if (!ANY_ID.matcher(id).matches()) {
      return new Answer(List.of(), Optional.empty());
    }
    try {
      return new Answer(ofTheNewest(inAccounting(List.of(id), SHORT_LIMIT)), Optional.empty());
    } catch (IOException noAccounting) {
      String cause = String.valueOf(noAccounting.getMessage());
      if (cause.matches(
          "(?s)Cannot run program.*|.*(DNS SRV|res_nsearch|configuration source).*")) {
        return new Answer(List.of(), Optional.empty());
      }
      try {
        return new Answer(inTheQueue(id), Optional.empty());
      } catch (IOException forgotten) {
        return new Answer(List.of(), Optional.of(Text.printable(cause)));
      }
    }
  }

  /** For when Slurm cannot be asked. The parts of a heterogeneous job are numbered in a row. */
  public static String rawIdByRule(String id) {
    if (!ANY_ID.matcher(id).matches()) {
      return id;
    } else if (id.contains("_")) {
      throw new Failure(
          "Slurm does not say which job " + id + " is", "name the task by its own SLURM_JOB_ID");
    }
    return id.contains("+")
        ? Long.toString(Stream.of(id.split("\\+", -1)).mapToLong(Long::parseLong).sum())
        : id;
  }

  /** An id that was given out again also brings the tasks of the array that once had it. */
  static List<SlurmJob> ofTheNewest(List<SlurmJob> jobs) {
    SlurmJob newest =
        jobs.stream()
            .max(
                Comparator.comparing(
                    job -> job.start().orElse(job.hasEnded() ? Instant.MIN : Instant.MAX)))
            .orElse(null);
    Map<String, SlurmJob> byId = new LinkedHashMap<>();
    for (SlurmJob job : jobs) {
      if (newest != null && job.user().equals(newest.user()) && job.isATask() == newest.isATask()) {
        byId.put(job.id(), job);
      }
    }
    return List.copyOf(byId.values());
  }

  static List<SlurmJob> inAccounting(List<String> ids) throws IOException {
    return inAccounting(ids, LIMIT);
  }

  private static List<SlurmJob> inAccounting(List<String> ids, Duration limit) throws IOException {
    return parse(
        run(
            limit,
            "sacct",
            "--allusers",
            "--allocations",
            "--duplicates",
            "--noheader",
            "--parsable",
            "--delimiter=" + DELIMITER,
            "--format=" + FORMAT,
            "--jobs=" + String.join(",", ids)));
  }

  private static List<SlurmJob> inTheQueue(String id) throws IOException {
    return parse(
        run(
            SHORT_LIMIT,
            "squeue",
            "--noheader",
            "--array",
            "--states=all",
            "--jobs=" + id,
            "--format=" + "%A|%i|%u|%T|%S|%D||||".replace("|", DELIMITER)));
  }

  static List<SlurmJob> parse(String output) throws IOException {
    String[] all = output.split(DELIMITER, -1);
    if (all.length % FIELDS != 1 || !all[all.length - 1].isBlank()) {
      throw new IOException("Slurm's answer cannot be understood");
    }
    Map<String, List<Row>> byId = new LinkedHashMap<>();
    for (int at = 0; at + FIELDS < all.length; at += FIELDS) {
      Row row =
          new Row(
              all[at].strip(),
              all[at + 1],
              all[at + 2],
              all[at + 3],
              all[at + 4],
              all[at + 5],
              all[at + 6],
              all[at + 7],
              all[at + 8]);
      List<Row> rows = byId.computeIfAbsent(row.rawId, any -> new ArrayList<>());
      Row before = rows.isEmpty() ? row : rows.get(rows.size() - 1);
      if (!FOLLOWED_BY_ANOTHER.contains(before.state) || !before.user.equals(row.user)) {
        rows.clear(); // They were of an earlier job with this id.
      }
      rows.add(row);
    }
    return byId.values().stream().map(Slurm::job).toList();
  }

  private static SlurmJob job(List<Row> rows) {
    Row last = rows.get(rows.size() - 1);
    List<Row> begun =
        IntStream.range(0, rows.size())
            .filter(index -> index == 0 || !rows.get(index - 1).state.equals("RESIZING"))
            .mapToObj(rows::get)
            .filter(row -> row.start.matches("[0-9]{1,12}") && !row.state.equals("PENDING"))
            .toList();
    return new SlurmJob(
        last.rawId,
        last.id,
        last.user,
        begun.stream().findFirst().map(row -> Instant.ofEpochSecond(Long.parseLong(row.start))),
        !NOT_ENDED.contains(last.state),
        begun.size(),
        begun.stream().mapToLong(row -> nodes(row.nodes)).sum(),
        begun.stream()
            .flatMap(row -> GPUS.matcher(row.resources).results())
            .mapToLong(found -> Long.parseLong(found.group(1)))
            .sum(),
        last.adminComment,
        last.systemComment);
  }

  /** Some versions write 2048 as 2K. */
  private static long nodes(String count) {
    return count.matches("[0-9]{1,9}(\\.[0-9]+)?K?")
        ? Math.round(Double.parseDouble(count.replace("K", "")) * (count.endsWith("K") ? 1024 : 1))
        : 1;
  }

  /** By the id that squeue shows, since the raw id of an array's last task means all of them. */
  static void setComment(SlurmJob job, String field, String text) throws IOException {
    run(
        LIMIT,
        "sacctmgr",
        "--immediate",
        "modify",
        "job",
        "where",
        "JobID=" + job.id(),
        "set",
        field + "=" + text);
  }

  private static String run(Duration limit, String... words) throws IOException {
    ProcessBuilder command = new ProcessBuilder(words);
    command
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("SQUEUE_") || name.startsWith("SACCT_"));
    command.environment().put("SLURM_TIME_FORMAT", "%s");
    Subprocess done = Subprocess.run(command, limit, Integer.MAX_VALUE);
    if (done.exitCode() != 0) {
      throw new IOException(
          done.firstErrorLine().isBlank()
              ? words[0] + " has failed"
              : done.firstErrorLine().strip());
    }
    return done.output().toString(UTF_8);
  }
}
