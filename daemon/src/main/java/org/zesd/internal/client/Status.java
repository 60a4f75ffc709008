package org.zesd.internal.client;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.InitAttempt;
import org.zesd.internal.model.InitMode;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.os.Text;

/** What the commands use of {@code /v1/status}. */
public record Status(
    String version,
    boolean simulated,
    String initMode,
    List<Attempt> initAttempts,
    @Nullable List<String> missingLibraries,
    double intervalSeconds,
    @Nullable String jobsDir,
    @Nullable String jobsLog,
    List<Entry> problems) {
  /** What came of trying an init mode. */
  public record Attempt(String mode, @Nullable String obstacle) {}

  /** A problem. Its code stays text, since a newer daemon may have more of them. */
  public record Entry(String code, @Nullable String device, String detail) {
    public boolean hasCode(ProblemCode... codes) {
      return ProblemCode.named(code).filter(List.of(codes)::contains).isPresent();
    }

    public boolean costsACard() {
      return ProblemCode.named(code).filter(ProblemCode::costsACard).isPresent();
    }

    /** Whether that card's health says the same. */
    public boolean isAReasonOf(@Nullable String card) {
      return card != null && card.equals(device) && hasCode(ProblemCode.OLD_LOADER);
    }

    public String line() {
      return code + ": " + detail;
    }
  }

  /** A card's reasons in words, with the detail of a problem in place of the reason of its name. */
  public String explain(String device, List<String> reasons) {
    return reasons.stream()
        .map(
            reason ->
                problems.stream()
                    .filter(problem -> problem.isAReasonOf(device) && problem.code.equals(reason))
                    .map(problem -> problem.line() + "; " + ProblemCode.OLD_LOADER.fix())
                    .findAny()
                    .orElse(reason))
        .collect(joining(", "));
  }

  public boolean lacks(String library) {
    return missingLibraries != null && missingLibraries.contains(library);
  }

  public boolean zesInitMet(InitAttempt.Obstacle obstacle) {
    return initAttempts.contains(new Attempt(Text.lower(InitMode.ZES), Text.lower(obstacle)));
  }
}
