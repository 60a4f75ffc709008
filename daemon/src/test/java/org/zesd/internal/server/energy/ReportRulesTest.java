package org.zesd.internal.server.energy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.zesd.internal.report.Labels;
import org.zesd.internal.report.Mark;
import org.zesd.internal.report.Report;

/** Many jobs on a card that suffers every fault which leaves a trace. */
class ReportRulesTest {
  private static final class Job {
    long start;
    double truthAtStart;
    long end;
    double truth;
    double lastsUntil;
    Mark mark;
  }

  private final FaultyNode node = new FaultyNode();
  private final List<Job> jobs = new ArrayList<>();
  private final Map<String, Integer> outcomes = new HashMap<>();
  private Random random;
  private double swingWatts;

  @RepeatedTest(60)
  void aCompleteFigureIsWithinItsErrorAndNoOtherIsAboveTheTruth(RepetitionInfo seed)
      throws IOException {
    random = new Random(seed.getCurrentRepetition() * 7919L);
    swingWatts = seed.getCurrentRepetition() % 2 == 0 ? 0 : 170;
    node.narrow = CounterMeter.WRAP_JOULES - random.nextDouble(1, 50_000);
    node.sample(false);
    for (int step = 0; step < 1500; step++) {
      tick(false);
      switch (random.nextInt(250)) {
        case 0, 1 -> failFor(1 + random.nextInt(30));
        case 2 -> pass(Math.pow(2000, random.nextDouble()));
        case 3, 4 -> {
          pass(random.nextDouble(15));
          node.restartDaemon();
        }
        case 5 -> reset();
        case 6 -> node.onHwmon = !node.onHwmon;
        case 7 -> freezeFor(1 + random.nextInt(8));
        case 8 -> node.count(random.nextDouble(2000, 50_000));
        default -> {}
      }
    }
    assertThat(outcomes.get("complete")).isGreaterThan(100);
    assertThat(outcomes).containsKey("at least");
  }

  @Test
  void oneImplausibleSampleCostsALongJobThatSecondAlone() throws IOException {
    node.count(1000);
    node.sample(false);
    Mark mark =
        new Marks(node.snapshot, node.history)
            .at(node.nanos(), Instant.EPOCH, node.targets(), List.of());
    for (int second = 0; second < 2000; second++) {
      node.run(1);
      node.count(second == 500 ? 5000 : 0);
      node.sample(false);
      if (second == 1000) {
        node.restartDaemon();
      }
    }
    Report report = new Reports(node.snapshot, node.history).since(mark, node.nanos(), Labels.NONE);
    assertThat(report.joules().orElseThrow()).isCloseTo(1999 * FaultyNode.FULL_WATTS, within(0.01));
    assertThat(report.reasons())
        .containsExactly("ze0 has an implausible energy counter, so it used at least this");
  }

  private void failFor(int ticks) throws IOException {
    for (int i = 0; i < ticks; i++) {
      tick(true);
    }
  }

  private void reset() {
    node.narrow = 0;
    node.clock = 0;
    node.wide = node.wide > 1000 ? 0 : node.wide;
  }

  private void freezeFor(int ticks) throws IOException {
    double before = node.truth;
    node.halted = true;
    for (int i = 0; i < ticks; i++) {
      tick(false);
    }
    node.halted = false;
    node.count(random.nextBoolean() ? node.truth - before : 0);
  }

  /** Jobs begin and end, and the load changes, at any time between two samples. */
  private void pass(double seconds) {
    double share = random.nextDouble(0.01, 0.99);
    node.run(seconds * share);
    for (Job job : jobs) {
      if (job.end == 0 && job.lastsUntil < node.now) {
        job.end = node.nanos();
        job.truth = node.truth - job.truthAtStart;
      }
    }
    if (random.nextInt(3) == 0) {
      Job job = new Job();
      job.start = node.nanos();
      job.truthAtStart = node.truth;
      job.lastsUntil = node.now + Math.pow(900, random.nextDouble()) - 1;
      jobs.add(job);
    }
    if (random.nextBoolean()) {
      node.readBetween();
    }
    node.watts = FaultyNode.FULL_WATTS - random.nextDouble() * swingWatts;
    node.run(seconds * (1 - share));
  }

  private void tick(boolean fails) throws IOException {
    pass(1);
    node.sample(fails);
    for (Job job : List.copyOf(jobs)) {
      if (job.mark == null && isKnown(job.start)) {
        Mark mark =
            new Marks(node.snapshot, node.history)
                .at(job.start, Instant.EPOCH, node.targets(), List.of());
        job.mark = Mark.parse(mark.toJson());
      }
      if (job.mark != null && job.end != 0 && isKnown(job.end)) {
        jobs.remove(job);
        judge(job, new Reports(node.snapshot, node.history).since(job.mark, job.end, Labels.NONE));
      }
    }
  }

  private boolean isKnown(long time) {
    return new SampleWait(node.snapshot, time).isOverForEnergy(node.targets());
  }

  private void judge(Job job, Report report) {
    String described = job.truth + " J: " + new String(report.toJson(), UTF_8);
    if (report.isComplete()) {
      double error = 2 * 1.25 * swingWatts * report.resolutionSeconds().orElseThrow() + 0.01;
      assertThat(report.joules().orElseThrow())
          .as(described)
          .isCloseTo(job.truth, within(error))
          .isCloseTo(job.truth, within(report.errorJoules().orElseThrow()));
    } else {
      assertThat(report.joules().orElse(0)).as(described).isLessThanOrEqualTo(job.truth + 0.001);
    }
    assertThat(report.devices().get(0).activity().peakWatts().orElse(0))
        .as(described)
        .isLessThanOrEqualTo(FaultyNode.FULL_WATTS + 0.1);
    outcomes.merge(
        report.isComplete() ? "complete" : report.joules().isPresent() ? "at least" : "absent",
        1,
        Integer::sum);
  }
}
