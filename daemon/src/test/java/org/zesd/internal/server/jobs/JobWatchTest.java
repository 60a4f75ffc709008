package org.zesd.internal.server.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.os.SteppedClock;

class JobWatchTest {
  private static final Problem SILENCE = Problem.of(ProblemCode.BAD_JOB_FILE, "no answer");

  @Test
  @Timeout(10)
  void aSourceThatBlocksHoldsNobodyUpAndIsReported() throws InterruptedException {
    SteppedClock clock = new SteppedClock();
    JobSource blocking =
        new JobSource() {
          @Override
          public Holdings read(List<DeviceSnapshot> devices) {
            try {
              clock.sleep(Duration.ofDays(1));
            } catch (InterruptedException e) {
              throw new AssertionError(e);
            }
            return Holdings.NONE;
          }

          @Override
          public Job.Origin origin() {
            return Job.Origin.FOLDER;
          }

          @Override
          public Problem silence() {
            return SILENCE;
          }
        };
    JobWatch watch = new JobWatch(blocking, clock);

    watch.ask(List.of());
    clock.advance(Duration.ofSeconds(4));
    watch.ask(List.of());
    assertThat(watch.newest().problems()).isEmpty();

    clock.advance(Duration.ofSeconds(2));
    assertThat(watch.newest().problems()).containsExactly(SILENCE);
  }

  @Test
  void aSourceThatThrowsIsReportedAndAskedAgain() throws InterruptedException {
    Iterator<Boolean> fails = List.of(true, false).iterator();
    JobSource flaky =
        new JobSource() {
          @Override
          public Holdings read(List<DeviceSnapshot> devices) {
            if (fails.next()) {
              throw new IllegalStateException("as this test intends");
            }
            return Holdings.NONE;
          }

          @Override
          public Job.Origin origin() {
            return Job.Origin.FOLDER;
          }

          @Override
          public Problem silence() {
            return SILENCE;
          }
        };
    JobWatch watch = new JobWatch(flaky, new SteppedClock());

    watch.ask(List.of());
    Awaitility.await().until(() -> watch.newest().problems().equals(List.of(SILENCE)));
    watch.ask(List.of());
    Awaitility.await().until(() -> watch.newest().problems().isEmpty());
  }
}
