package org.zesd.internal.cli.jobs;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.ClientOptions;
import org.zesd.internal.client.Client;
import org.zesd.internal.client.Jobs;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.User;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Report what a job's GPUs have used so far, and its share of that.",
    footer = {"", "Example: zesd job 4711"})
public final class JobCommand implements Runnable {
  /** The report waits for a sample, which for an idle card can be a minute away. */
  private static final Duration NEXT_SAMPLE = Duration.ofSeconds(80);

  @Parameters(
      paramLabel = "ID",
      arity = "0..1",
      description = "The job, or NAMESPACE/POD. Default: your own.")
  private @Nullable String id;

  @Option(names = "--json", description = "Print the report as JSON.")
  private boolean json;

  @Mixin private ClientOptions client;

  @Override
  public void run() {
    String job = Client.pathPart(id != null ? id : ownJob());
    String path = "/v1/jobs/" + job + (json ? "" : "?format=text");
    System.out.print(client.get().ask(path, NEXT_SAMPLE).orFail().body());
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
