package org.zesd.internal.client;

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

    public String line() {
      return code + ": " + detail;
    }
  }

  public boolean lacks(String library) {
    return missingLibraries != null && missingLibraries.contains(library);
  }

  public boolean zesInitMet(InitAttempt.Obstacle obstacle) {
    return initAttempts.contains(new Attempt(Text.lower(InitMode.ZES), Text.lower(obstacle)));
  }
}
