package org.zesd.internal.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.ClientOptions;
import org.zesd.internal.client.Client;
import org.zesd.internal.client.HttpReply;
import org.zesd.internal.client.PrivateDaemon;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Sysfs;
import org.zesd.internal.os.Text;
import org.zesd.internal.text.Paragraph;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    description = "Check each link from GPU to socket, and say how to mend it.",
    footer = {
      "",
      "With no daemon running, it tries Level Zero as this user. It exits with 1 if a",
      "check fails.",
      "Example: sudo zesd doctor"
    })
public final class DoctorCommand implements Callable<Integer> {
  private static final int INDENT = 22;
  private static final int WIDTH = 80;

  @Mixin private ClientOptions client;

  @Option(names = "--no-daemon", description = "Check what a daemon would need, and look for none.")
  private boolean noDaemon;

  @Option(names = "--json", description = "Print the findings as JSON.")
  private boolean json;

  @Option(
      names = "--bundle",
      paramLabel = "FILE.tar.gz",
      description = "Also write what a bug report needs, without serial numbers or processes.")
  private @Nullable Path archive;

  @Option(
      names = "--vendor",
      description =
          "Add the cards' serial numbers and the GPUs' lines of the kernel's log to the bundle.")
  private boolean vendor;

  @Spec private CommandSpec spec;

  private final Bundle bundle = new Bundle();

  /** A daemon that is stuck in the driver must not get a second probe beside it. */
  private boolean listening;

  @Override
  public Integer call() {
    if (vendor && archive == null) {
      throw new ParameterException(spec.commandLine(), "--vendor needs --bundle");
    } else if (vendor) {
      bundle.openForTheVendor();
    }
    List<CheckResult> results = examine();
    boolean healthy =
        results.stream().noneMatch(result -> result.state() == CheckResult.State.FAILURE);
    byte[] document =
        JsonWriter.document(
            out ->
                out.field("healthy", healthy)
                    .objects(
                        "checks",
                        results,
                        result ->
                            out.field("link", result.link())
                                .field("state", result.state())
                                .field("detail", result.detail())
                                .field("fix", result.fix())));
    if (json) {
      System.out.writeBytes(document);
    } else {
      results.forEach(DoctorCommand::print);
    }
    if (archive != null) {
      bundle.add("doctor.json", new String(document, UTF_8));
      bundle.write(archive);
      System.err.println("The bundle is in " + Text.printable(archive));
    }
    return healthy ? 0 : 1;
  }

  private void collectFrom(Client daemon) {
    if (archive != null) {
      bundle.addRepliesOf(daemon);
    }
  }

  private List<CheckResult> examine() {
    List<CheckResult> last = new ArrayList<>();
    Optional<Evidence> running = noDaemon ? Optional.empty() : askTheDaemon(last);
    Sysfs sysfs = new Sysfs(System.getenv());
    // Another machine's cards, and simulated ones, are not on this machine's bus.
    boolean elsewhere =
        (!noDaemon && client.get().usesTcp()) || running.filter(Evidence::isSimulated).isPresent();
    List<CheckResult> ofTrial = new ArrayList<>();
    Optional<Evidence> any =
        running.or(() -> elsewhere || listening ? Optional.empty() : tryLevelZero(ofTrial));
    KernelChecks kernel =
        elsewhere
            ? null
            : new KernelChecks(
                sysfs,
                running.map(Evidence::addresses).orElse(Set.of()),
                any.map(Evidence::telemetry).orElse(List.of()));
    List<CheckResult> results = new ArrayList<>(kernel == null ? List.of() : kernel.results());
    results.addAll(ofTrial);
    any.ifPresent(evidence -> results.addAll(SysmanChecks.of(evidence, kernel, sysfs)));
    running
        .filter(evidence -> !client.get().usesTcp())
        .ifPresent(evidence -> results.addAll(HookCheck.of(evidence.status(), client.get())));
    results.addAll(last);
    return results;
  }

  private Optional<Evidence> askTheDaemon(List<CheckResult> results) {
    try {
      HttpReply ready = client.get().ask("/readyz", Duration.ofSeconds(10));
      listening = true;
      collectFrom(client.get());
      if (ready.status() == 503) {
        results.add(
            CheckResult.failure(
                "daemon",
                ready.problem(),
                "try again in a minute, which is as long as a driver may hang at its start"));
        return Optional.empty();
      }
      Evidence evidence = Evidence.from(client.get());
      results.add(
          CheckResult.ok(
              "socket",
              "zesd "
                  + evidence.status().version()
                  + " answers"
                  + (evidence.isSimulated()
                      ? ". Its devices are simulated, so this machine's were not checked"
                      : "")));
      return Optional.of(evidence);
    } catch (Failure failure) {
      results.add(
          !client.get().isNamed() && PrivateDaemon.isWanted()
              ? CheckResult.ok(
                  "socket", "no daemon is installed, so the commands start a private one")
              : CheckResult.failure(
                  "socket",
                  failure.what(),
                  failure.advice().orElse("see the daemon's log, and try again")));
      return Optional.empty();
    }
  }

  private Optional<Evidence> tryLevelZero(List<CheckResult> results) {
    try (TrialDaemon trial = new TrialDaemon()) {
      Client daemon = trial.awaitReady();
      collectFrom(daemon);
      Evidence evidence = Evidence.from(daemon);
      results.add(
          CheckResult.ok("trial", "started zesd as this user, with this shell's variables"));
      return Optional.of(evidence);
    } catch (Failure failure) {
      results.add(
          CheckResult.failure(
              "daemon",
              "a trial start failed: " + failure.getMessage(),
              "mend that, or run zesd serve to see its whole log"));
      return Optional.empty();
    }
  }

  private static void print(CheckResult result) {
    String state =
        switch (result.state()) {
          case OK -> "ok";
          case WARNING -> "WARN";
          case FAILURE -> "FAIL";
        };
    printWrapped(String.format("%-6s%s", state, result.link()), result.detail());
    if (result.fix() != null) {
      printWrapped("", "Fix: " + result.fix());
    }
  }

  private static void printWrapped(String heading, String text) {
    String margin = heading;
    for (String line : Paragraph.wrap(Text.printable(text), WIDTH - INDENT)) {
      System.out.println(String.format("%-" + (INDENT - 1) + "s %s", margin, line));
      margin = "";
    }
  }
}
