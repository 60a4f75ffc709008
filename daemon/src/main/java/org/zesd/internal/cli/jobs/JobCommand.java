package org.zesd.internal.cli.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.ClientOptions;
import org.zesd.internal.client.Client;
import org.zesd.internal.client.HttpReply;
import org.zesd.internal.client.Jobs;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.User;
import org.zesd.internal.report.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Report what a job's GPUs have used, while it runs or after its end.",
    footer = {"", "Example: zesd job 4711"})
public final class JobCommand implements Runnable {
  /** The report waits for a sample, which for an idle card can be a minute away. */
  private static final Duration NEXT_SAMPLE = Duration.ofSeconds(80);

  @Parameters(
      paramLabel = "ID",
      arity = "0..1",
      description = "The job, as squeue shows it, or NAMESPACE/POD. Default: your own.")
  private @Nullable String id;

  @Option(names = "--json", description = "Print the report as JSON.")
  private boolean json;

  @Mixin private ClientOptions client;

  @Override
  public void run() {
    if (id == null) {
      System.out.print(askTheDaemon(ownJob()).orFail().body());
      return;
    }
    Slurm.Answer slurm = Slurm.find(id);
    if (slurm.jobs().isEmpty()) {
      slurm
          .doubt()
          .ifPresent(
              why ->
                  System.err.println(
                      "zesd: only this node is asked, since Slurm cannot say more (" + why + ")"));
      System.out.print(askTheDaemon(Slurm.rawIdByRule(id)).orFail().body());
    } else if (slurm.jobs().size() > 1 || !printThisNodesReport(slurm.jobs().get(0))) {
      printOverview(id, slurm.jobs());
    }
  }

  private HttpReply askTheDaemon(String job) {
    return client
        .get()
        .ask("/v1/jobs/" + Client.pathPart(job) + (json ? "" : "?format=text"), NEXT_SAMPLE);
  }

  /** It has each device, so it is the better answer unless it is only a part of what has ended. */
  private boolean printThisNodesReport(SlurmJob job) {
    if (job.attempts() > 1 || (job.hasEnded() && job.nodes() > 1)) {
      return false;
    }
    HttpReply reply;
    try {
      reply = askTheDaemon(job.rawId());
    } catch (Failure noDaemon) {
      return false;
    }
    if (reply.status() == 404 || (reply.status() != 200 && job.summary().isPresent())) {
      return false;
    }
    System.out.print(reply.orFail().body());
    return true;
  }

  private void printOverview(String asked, List<SlurmJob> jobs) {
    Map<String, List<Summary.Part>> here =
        jobs.stream().allMatch(job -> job.hasEnded() && job.summary().isPresent())
            ? Map.of()
            : reportsOfThisNode();
    JobOverview overview =
        new JobOverview(
            asked, jobs, job -> Summary.of(job, here.getOrDefault(job.rawId(), List.of())));
    overview.requireFigures();
    System.out.writeBytes(json ? overview.toJson() : overview.toText().getBytes(UTF_8));
  }

  private Map<String, List<Summary.Part>> reportsOfThisNode() {
    Map<String, List<Summary.Part>> parts = new HashMap<>();
    try {
      byte[] reply = client.get().get("/v1/job-reports").body().getBytes(UTF_8);
      for (JsonFields fields : JsonFields.parse(reply).list("reports", JsonFields.class)) {
        Report report = Report.read(fields);
        parts
            .computeIfAbsent(String.valueOf(report.labels().jobId()), any -> new ArrayList<>())
            .add(Summary.Part.of(report));
      }
    } catch (Failure | IOException noDaemon) {
      return Map.of();
    }
    return parts;
  }

  private String ownJob() {
    return Stream.of("SLURM_JOB_ID", "PBS_JOBID")
        .map(Client::variable)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseGet(this::onlyJobOfThisUser);
  }

  private String onlyJobOfThisUser() {
    List<String> own =
        client.get().jobs().jobs().stream()
            .filter(job -> Objects.equals(job.uid(), User.UID))
            .map(Jobs.Running::id)
            .toList();
    if (own.size() != 1) {
      throw new Failure(
          own.isEmpty()
              ? "you have no job with a GPU here"
              : "you have the jobs " + String.join(", ", own),
          "name one, as zesd jobs lists them");
    }
    return own.get(0);
  }
}
