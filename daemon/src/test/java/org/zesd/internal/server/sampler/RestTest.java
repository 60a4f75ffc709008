package org.zesd.internal.server.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.InitMode;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.model.totals.Gauge;
import org.zesd.internal.model.totals.TotalPoint;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.os.SteppedClock;
import org.zesd.internal.os.Sysfs;
import org.zesd.internal.server.supervisor.HotplugWatch;
import org.zesd.internal.server.supervisor.Supervisor;
import org.zesd.internal.wire.Call;

/** What is left unread while nobody wants it, on a clock that the test drives. Card 0 is idle. */
@Timeout(60)
class RestTest {
  private static final Duration SECOND = Duration.ofSeconds(1);

  @TempDir Path folder;
  private final SteppedClock clock = new SteppedClock();
  private final FakeProbes probes = new FakeProbes(clock);
  private RunFolder runFolder;
  private NodeState node;
  private Supervisor supervisor;
  private List<DeviceSnapshot> cards;

  private void start(Duration idleInterval) {
    runFolder = RunFolder.claim(folder.resolve("run"), null);
    HotplugWatch hotplug = new HotplugWatch(new Sysfs(Map.of("ZESD_FS_ROOT", folder.toString())));
    Schedule schedule = new Schedule(Set.copyOf(Domain.ALL), SECOND, idleInterval, 0);
    node = new NodeState(schedule, runFolder, clock, (samples, nanos) -> {});
    supervisor = new Supervisor(probes, List.of(InitMode.values()), node, hotplug, clock);
    set(0, Reading.UTILIZATION, 0);
    set(1, Reading.UTILIZATION, 0.5);
    set(0, Reading.TEMPERATURE, 40);
    set(0, Reading.MEMORY_TRAFFIC, 0);
    set(1, Reading.MEMORY_TRAFFIC, 1e9);
    supervisor.start();
  }

  @AfterEach
  void stop() throws IOException {
    supervisor.close();
    runFolder.close();
  }

  private void set(int card, Reading reading, double value) {
    probes.values.put(
        new Call(card, reading.domain()), List.of(Sample.of(reading, Part.CARD, value)));
  }

  private void run(int seconds) throws InterruptedException {
    probes.calls.clear();
    for (int i = 0; i < seconds; i++) {
      clock.advance(SECOND);
      node.sample(clock.nanos(), clock.nanos());
      cards = node.saveAndView().devices();
      for (Domain domain : Domain.SCHEDULED) {
        assertThat(cards.get(0).readings().whyNone(domain))
            .as("%s", domain)
            .isNotEqualTo(Reason.STALE);
      }
    }
  }

  private int reads(int card, Domain domain) {
    return Collections.frequency(probes.calls, new Call(card, domain));
  }

  private Sample reading(int card, Reading reading) {
    return cards.get(card).readings().get(reading, Part.CARD);
  }

  private void startAndDoze() throws InterruptedException {
    start(null);
    run(59);
    assertThat(reads(0, Domain.POWER)).isEqualTo(59);
    run(5);
    assertThat(cards.get(0).rest().dozes()).isTrue();
  }

  @Test
  void aCardThatHasIdledForAMinuteIsReadEveryFifteenSecondsAndInOneGo()
      throws InterruptedException {
    startAndDoze();

    run(300);

    assertThat(List.of(Domain.POWER, Domain.TEMPERATURE, Domain.LIMITS, Domain.PROCESSES))
        .allSatisfy(domain -> assertThat(reads(0, domain)).isEqualTo(20));
    assertThat(reads(0, Domain.RAS)).isEqualTo(10);
    assertThat(reads(1, Domain.POWER)).as("the busy card").isEqualTo(300);
    assertThat(reads(2, Domain.POWER)).as("the card whose load is unknown").isEqualTo(300);
  }

  @Test
  void workWakesItBeforeTheNextTickOrRightAfterItsQuiet() throws InterruptedException {
    startAndDoze();
    run(45);
    assertThat(reads(0, Domain.ENGINES)).isEqualTo(39);
    set(0, Reading.UTILIZATION, 0.3);

    run(1);
    node.sampleTheRoused(clock.nanos(), clock.nanos());

    assertThat(reads(0, Domain.POWER)).isEqualTo(1);
    run(10);
    assertThat(reads(0, Domain.POWER)).isEqualTo(10);
  }

  @Test
  void throttlingThatEndsADozeIsNotCountedForAllOfIt() throws InterruptedException {
    set(0, Reading.THROTTLED, 0);
    startAndDoze();
    run(6);
    set(0, Reading.UTILIZATION, 1);
    set(0, Reading.THROTTLED, 1);

    run(5);

    assertThat(
            cards.get(0).totals().get(Part.NO_TILE).gauges().get(Gauge.THROTTLED).newest().amount())
        .isEqualTo(5);
  }

  @Test
  void aDozingCardThatDoesNotAnswerACallerIsStaleAfterThreePeriods() throws InterruptedException {
    startAndDoze();
    probes.faults.put(new Call(0, Domain.POWER), FakeProbes.Fault.HANG);
    node.askForCurrent(Duration.ZERO, false);
    node.sampleTheRoused(clock.nanos(), clock.nanos());

    clock.advance(Duration.ofMillis(3001));

    cards = node.saveAndView().devices();
    assertThat(reading(0, Reading.POWER_DRAW).reason()).isEqualTo(Reason.STALE);
  }

  @Test
  void itsReadingsCountAsOldUntilTheRoundThatWakesItIsAnswered() throws InterruptedException {
    startAndDoze();
    run(2);
    probes.faults.put(new Call(0, Domain.POWER), FakeProbes.Fault.HANG);

    node.askForCurrent(Duration.ofSeconds(5), false);
    run(1);

    assertThat(cards.get(0).rest().dozes()).isTrue();
    assertThat(cards.get(0).rest().readNanos()).isLessThan(clock.nanos() - SECOND.toNanos());
  }

  @Test
  void aDozingCardThatIsNotLookedAtIsStaleAndThatTimeIsAGap() throws InterruptedException {
    startAndDoze();
    run(2);
    double unmeasured = load().unmeasuredSeconds();

    clock.advance(Duration.ofSeconds(8));
    cards = node.saveAndView().devices();
    assertThat(reading(0, Reading.UTILIZATION).reason()).isEqualTo(Reason.STALE);
    node.askForCurrent(Duration.ZERO, false);
    node.sampleTheRoused(clock.nanos(), clock.nanos());
    cards = node.saveAndView().devices();

    assertThat(reading(0, Reading.UTILIZATION).isPresent()).isTrue();
    assertThat(load().unmeasuredSeconds() - unmeasured).isGreaterThanOrEqualTo(8);
  }

  @Test
  void aLapseInTheLooksIsEndedByARoundAtOnce() throws InterruptedException {
    startAndDoze();
    run(1);
    clock.advance(Duration.ofSeconds(4));

    run(1);
    assertThat(reads(0, Domain.POWER)).isZero();
    node.sampleTheRoused(clock.nanos(), clock.nanos());
    assertThat(reads(0, Domain.POWER)).isEqualTo(1);
    run(10);
    assertThat(reads(0, Domain.POWER)).isZero();
  }

  private TotalPoint load() {
    return cards.get(0).totals().get(Part.NO_TILE).gauges().get(Gauge.UTILIZATION).newest();
  }

  @Test
  void aJobKeepsItAwakeAndForAMinuteMore() throws InterruptedException {
    startAndDoze();
    node.hold(Map.of("ze0", 0L));
    run(200);
    assertThat(reads(0, Domain.POWER)).isEqualTo(200);

    node.hold(Map.of("ze1", 0L));
    run(59);
    assertThat(reads(0, Domain.POWER)).isEqualTo(59);
    run(30);
    assertThat(reads(0, Domain.POWER)).isEqualTo(2);
  }

  @Test
  void callersGetOneReadAtOnceHoweverManyTheyAreAndItDozesOn() throws InterruptedException {
    startAndDoze();
    run(2);

    for (int caller = 0; caller < 100; caller++) {
      node.askForCurrent(Duration.ZERO, false);
      node.sampleTheRoused(clock.nanos(), clock.nanos());
    }

    assertThat(reads(0, Domain.POWER)).isEqualTo(1);
    assertThat(reads(0, Domain.TEMPERATURE)).isEqualTo(1);
    assertThat(reads(1, Domain.POWER)).as("the busy card keeps its turns").isEqualTo(2);
    run(14);
    assertThat(reads(0, Domain.POWER)).isZero();
  }

  @Test
  void itsSleepShowsAtTheNextPeriodAndSoDoesItsWaking() throws InterruptedException {
    startAndDoze();

    probes.suspended.add(0);
    run(1);
    assertThat(reading(0, Reading.POWER_DRAW).reason()).isEqualTo(Reason.ASLEEP);
    run(100);
    probes.suspended.clear();
    run(1);

    assertThat(reading(0, Reading.TEMPERATURE).number()).isEqualTo(40);
  }

  @Test
  void withAnIdleIntervalNoCallerWakesItAndNothingTurnsStale() throws InterruptedException {
    start(Duration.ofMinutes(1));
    run(7);
    node.askForCurrent(Duration.ofMinutes(10), true);

    run(300);

    assertThat(reads(0, Domain.POWER)).isEqualTo(5);
  }

  @Test
  void trafficRestsUntilItIsWantedAndIsShownOnlyAfterTwoNewReads() throws InterruptedException {
    startAndDoze();
    run(100);
    assertThat(reads(1, Domain.MEMORY_TRAFFIC)).isZero();
    assertThat(reading(1, Reading.MEMORY_TRAFFIC).reason()).isEqualTo(Reason.RESTING);
    assertThat(reading(2, Reading.MEMORY_TRAFFIC).reason()).isEqualTo(Reason.UNSUPPORTED);
    assertThat(cards).extracting(card -> card.rest().details()).containsExactly(true, true, false);

    node.askForCurrent(Duration.ZERO, true);
    run(1);
    assertThat(reading(1, Reading.MEMORY_TRAFFIC).reason()).isEqualTo(Reason.RESTING);
    run(1);
    assertThat(reading(1, Reading.MEMORY_TRAFFIC).number()).isEqualTo(1e9);
    assertThat(reading(0, Reading.MEMORY_TRAFFIC).isPresent()).as("of the dozing card").isTrue();

    run(590);
    assertThat(reads(1, Domain.MEMORY_TRAFFIC)).isEqualTo(118);
    run(10);
    assertThat(reading(1, Reading.MEMORY_TRAFFIC).reason()).isEqualTo(Reason.RESTING);
  }
}
