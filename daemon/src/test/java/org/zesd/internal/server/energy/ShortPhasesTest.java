package org.zesd.internal.server.energy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.zesd.internal.model.totals.Grain;
import org.zesd.internal.report.Labels;
import org.zesd.internal.report.Mark;
import org.zesd.internal.report.Phase;
import org.zesd.internal.report.Report;

/** Times of a second or two, on a card whose true energy is known. */
class ShortPhasesTest {
  private final FaultyNode node = new FaultyNode();
  private int millis;
  private int period = 1000;
  private int step = 1;
  private double truthAtStep;

  private void pass(int more) {
    for (int i = 0; i < more; i++) {
      node.run(0.001);
      truthAtStep = ++millis % step == 0 ? node.truth : truthAtStep;
      node.lagJoules = node.truth - truthAtStep;
      if (millis % period == 0) {
        node.sample(false);
      }
    }
  }

  private Mark mark(long nanos) throws IOException {
    return Mark.parse(
        new Marks(node.snapshot, node.history)
            .at(nanos, Instant.EPOCH, node.targets(), List.of())
            .toJson());
  }

  private Report report(Mark mark, long end) {
    return new Reports(node.snapshot, node.history).since(mark, end, Labels.NONE);
  }

  @ParameterizedTest
  @CsvSource({"1, 0.03", "97, 0.2"})
  void eachPhaseIsRightAndWithinItsBound(int stepMillis, double mostError) throws IOException {
    step = stepMillis;
    node.stepSeconds = step > 1 ? Grain.STEP_SECONDS : Grain.SMOOTH_SECONDS;
    node.count(1000);
    pass(2000);
    Random random = new Random(step);
    List<Long> times = new ArrayList<>();
    List<Double> truths = new ArrayList<>();
    for (int phase = 0; phase <= 100; phase++) {
      times.add(node.nanos());
      truths.add(node.truth);
      node.watts = phase % 2 == 0 ? 200 : 112;
      int delay = 1 + random.nextInt(20);
      pass(delay);
      node.readBetween();
      pass((phase % 2 == 0 ? 2200 : 1203) - delay);
    }
    for (int phase = 0; phase < 100; phase++) {
      Report report = report(mark(times.get(phase)), times.get(phase + 1));
      double truth = truths.get(phase + 1) - truths.get(phase);
      assertThat(report.joules().orElseThrow())
          .isCloseTo(truth, within(mostError * truth))
          .isCloseTo(truth, within(report.errorJoules().orElseThrow()));
      assertThat(report.errorJoules().orElseThrow()).isBetween(0.4 * step, 30 + 0.5 * step);
    }
  }

  @ParameterizedTest
  @CsvSource({"40, 0.001", "30, 0.3", "50, 0.3"})
  void workThatEndsADozeIsWithinItsBoundThoughTheIdlePowerDrifted(
      double idleWatts, double mostError) throws IOException {
    node.count(1000);
    node.watts = 40;
    pass(2000);
    node.watts = idleWatts;
    node.run(12);
    node.noteIdle();
    long start = node.nanos();
    node.watts = 200;
    node.run(1);
    node.sample(false, 45);
    pass(2000);

    Report report = report(mark(start), node.nanos());

    assertThat(report.isComplete()).isTrue();
    assertThat(report.joules().orElseThrow())
        .isCloseTo(600, within(mostError * 600))
        .isCloseTo(600, within(report.errorJoules().orElseThrow()));
  }

  @Test
  void aRunThatBeginsInAnOutageAfterADozeIsALowerBound() throws IOException {
    node.count(1000);
    node.watts = 40;
    pass(2000);
    node.run(15);
    node.sample(false, 45);
    node.watts = 200;
    node.run(12);
    long start = node.nanos();
    node.run(2);
    node.restartDaemon();
    node.sample(false);
    pass(3000);

    Report report = report(mark(start), node.nanos());

    assertThat(report.isComplete()).isFalse();
    assertThat(report.joules().orElseThrow()).isBetween(599.0, 1000.0);
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 1000})
  void aCounterThatMovesInStepsMakesNoFalsePeak(int periodMillis) throws IOException {
    period = periodMillis;
    step = 97;
    node.stepSeconds = Grain.STEP_SECONDS;
    node.count(1000);
    pass(3000);
    Mark mark = mark(node.nanos());
    pass(60_000);
    assertThat(report(mark, node.nanos()).devices().get(0).activity().peakWatts().orElseThrow())
        .isBetween(195.0, 200.5);
  }

  @ParameterizedTest
  @CsvSource({"0, true, 1000", "20, false, 800"})
  void aCardThatSleepsAtTheStartHasAFigure(double wattsAsleep, boolean isComplete, double joules)
      throws IOException {
    node.count(1000);
    pass(2000);
    node.isAsleep = true;
    node.watts = wattsAsleep;
    pass(100_000);
    long start = node.nanos() - 500_000_000;
    Mark mark = withEdge(mark(start), Phases.Edge.BEGIN, start);
    pass(2000);
    Report asleep = report(Mark.parse(mark.toJson()), node.nanos());
    assertThat(asleep.isComplete()).isTrue();
    assertThat(asleep.joules()).hasValue(0);

    node.isAsleep = false;
    node.watts = 200;
    pass(5000);
    Report awake = report(mark, node.nanos());
    assertThat(awake.isComplete()).isEqualTo(isComplete);
    assertThat(awake.joules().orElseThrow()).isCloseTo(joules, within(1.0));
    assertThat(awake.phases().get(0).isComplete()).isEqualTo(isComplete);
    assertThat(awake.phases().get(0).joules()).isCloseTo(joules, within(1.0));
  }

  @ParameterizedTest
  @CsvSource({"false, 200000", "true, 199600"})
  void aNamedRegionOutlastsTheHistoryAndARestartCostsItLittle(boolean isEndLost, double least)
      throws IOException {
    node.count(1000);
    pass(2000);
    Mark mark = mark(node.nanos());
    mark = withEdge(mark, Phases.Edge.BEGIN, node.nanos());
    pass(1_000_000);
    if (isEndLost) {
      node.run(0.5);
      long end = node.nanos();
      node.run(20);
      node.restartDaemon();
      node.sample(false);
      mark = withEdge(mark, Phases.Edge.END, end + 10_000_000_000L);
    } else {
      mark = withEdge(mark, Phases.Edge.END, node.nanos());
    }
    Phase phase = report(mark, node.nanos()).phases().get(0);
    assertThat(phase.isComplete()).isEqualTo(!isEndLost);
    assertThat(phase.joules()).isBetween(least - 1, 200_001.0);
    assertThat(mark.phases().get(0).parts).isEmpty();
  }

  private Mark withEdge(Mark mark, Phases.Edge edge, long nanos) throws IOException {
    Phases phases = new Phases(mark, node.snapshot, node.history);
    phases.add("epoch", edge, nanos, node.targets());
    return Mark.parse(phases.toMark().toJson());
  }
}
