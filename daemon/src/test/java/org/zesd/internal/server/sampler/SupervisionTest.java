package org.zesd.internal.server.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.InitMode;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.os.SteppedClock;
import org.zesd.internal.os.Sysfs;
import org.zesd.internal.server.sampler.FakeProbes.Fault;
import org.zesd.internal.server.supervisor.HotplugWatch;
import org.zesd.internal.server.supervisor.Supervisor;
import org.zesd.internal.wire.Call;

/** Supervision and sampling on a clock that the test drives, so that an hour takes a moment. */
@Timeout(60)
class SupervisionTest {
  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final Reason ANSWERED = Reason.UNSUPPORTED;

  @TempDir Path folder;

  private final SteppedClock clock = new SteppedClock();
  private final FakeProbes probes = new FakeProbes(clock);
  private RunFolder runFolder;
  private HotplugWatch hotplug;
  private NodeState node;
  private Supervisor supervisor;
  private NodeState.View view;

  @BeforeEach
  void prepare() {
    runFolder = RunFolder.claim(folder.resolve("run"), null);
    hotplug = new HotplugWatch(new Sysfs(Map.of("ZESD_FS_ROOT", folder.toString())));
    Schedule schedule = new Schedule(Set.copyOf(Domain.ALL), SECOND, null, 0);
    node = new NodeState(schedule, runFolder, clock, (samples, nanos) -> {});
    supervisor = new Supervisor(probes, List.of(InitMode.values()), node, hotplug, clock);
  }

  @AfterEach
  void stop() throws IOException {
    supervisor.close();
    runFolder.close();
  }

  private void startAndRun(int seconds) throws InterruptedException {
    supervisor.start();
    run(seconds);
  }

  private void run(int seconds) throws InterruptedException {
    for (int i = 0; i < seconds; i++) {
      clock.advance(SECOND);
      node.sample(clock.nanos(), clock.nanos());
    }
    view = node.saveAndView();
  }

  private Reason state(int card, Domain domain) {
    return view.devices().get(card).readings().whyNone(domain);
  }

  private List<ProblemCode> problems() {
    return Stream.concat(view.problems().stream(), supervisor.problems().stream())
        .map(Problem::code)
        .toList();
  }

  private void assertOnlyThisDomainOfCardOneFailed(Domain failed) {
    assertThat(problems()).containsExactly(ProblemCode.CALL_SET_ASIDE);
    for (int card = 0; card < 3; card++) {
      for (Domain domain : Domain.SCHEDULED) {
        assertThat(state(card, domain))
            .as("%s of card %d", domain, card)
            .isEqualTo(card == 1 && domain == failed ? Reason.FAILED : ANSWERED);
      }
    }
    assertThat(probes.alive()).hasSize(1);
  }

  @Test
  void aHealthyNodeKeepsOneProbeAndReadsEachDomainAtItsCadence() throws InterruptedException {
    supervisor.start();
    for (int minute = 0; minute < 60; minute++) {
      node.askForCurrent(Duration.ZERO, true);
      run(60);
    }

    assertThat(probes.started).hasSize(1);
    for (Domain domain : Domain.SCHEDULED) {
      assertThat(Collections.frequency(probes.calls, new Call(2, domain)))
          .as("%s", domain)
          .isBetween(3600 / domain.cadence(), 3600 / domain.cadence() + 1);
    }
  }

  @ParameterizedTest
  @EnumSource(
      names = {"REGIONS", "SLEEP"},
      mode = EnumSource.Mode.EXCLUDE)
  void aCrashInAnyDomainCostsThatDomainOfThatCard(Domain domain) throws InterruptedException {
    probes.faults.put(new Call(1, domain), Fault.CRASH);
    startAndRun(20);
    assertOnlyThisDomainOfCardOneFailed(domain);
  }

  @ParameterizedTest
  @EnumSource(
      names = {"REGIONS", "SLEEP"},
      mode = EnumSource.Mode.EXCLUDE)
  void aHangInAnyDomainIsQuarantinedAndTheCardsPowerIsReadOn(Domain domain)
      throws InterruptedException {
    probes.faults.put(new Call(1, domain), Fault.HANG);
    startAndRun(25);

    if (domain.lane() == Domain.Lane.FIRMWARE) {
      assertThat(probes.started).as("a new probe would hang in the same call").hasSize(1);
      assertThat(problems()).containsExactly(ProblemCode.CALL_SET_ASIDE);
      assertThat(state(1, Domain.POWER)).isEqualTo(ANSWERED);
    } else {
      assertOnlyThisDomainOfCardOneFailed(domain);
    }
  }

  @Test
  void aHungCardTurnsStaleWhileTheOthersGoOn() throws InterruptedException {
    startAndRun(5);
    probes.faults.put(new Call(1, Domain.POWER), Fault.HANG);

    run(2);
    assertThat(state(1, Domain.MEMORY)).isEqualTo(ANSWERED);
    run(3);
    assertThat(state(1, Domain.MEMORY)).isEqualTo(Reason.STALE);
    assertThat(state(1, Domain.TEMPERATURE)).isEqualTo(Reason.STALE);
    assertThat(state(1, Domain.FABRIC)).isEqualTo(ANSWERED);
    assertThat(state(0, Domain.MEMORY)).isEqualTo(ANSWERED);
  }

  @Test
  void aCardOfWhichOnlyTheTemperatureIsReadStillTurnsStale() throws InterruptedException {
    Schedule schedule = new Schedule(Set.of(Domain.TEMPERATURE), SECOND, null, 0);
    node = new NodeState(schedule, runFolder, clock, (samples, nanos) -> {});
    supervisor = new Supervisor(probes, List.of(InitMode.values()), node, hotplug, clock);
    startAndRun(5);

    clock.advance(Duration.ofSeconds(16));

    assertThat(node.saveAndView().devices().get(1).health().isStale()).isTrue();
  }

  @Test
  void aQuarantineIsTriedAgainEverLessOftenAndEndsWhenTheCallAnswers() throws InterruptedException {
    probes.faults.put(new Call(1, Domain.FANS), Fault.CRASH);
    startAndRun(3600);
    assertThat(probes.started).hasSizeBetween(8, 20);

    probes.faults.clear();
    run(3600);
    assertThat(problems()).isEmpty();
    assertThat(state(1, Domain.FANS)).isEqualTo(ANSWERED);
  }

  @Test
  void sighupEndsAQuarantineAtOnce() throws InterruptedException {
    probes.faults.put(new Call(1, Domain.FANS), Fault.HANG);
    startAndRun(20);
    probes.faults.clear();

    hotplug.request();
    run(4);

    assertThat(problems()).isEmpty();
    assertThat(probes.alive()).hasSize(1);
  }

  @Test
  void aFrozenProbeIsReplacedOnceItHasIgnoredAPing() throws InterruptedException {
    startAndRun(5);
    probes.started.get(0).frozen = true;

    run(8);
    assertThat(probes.started).hasSize(1);
    run(5);
    assertThat(probes.alive()).containsExactly(probes.started.get(1));
    assertThat(state(0, Domain.POWER)).isEqualTo(ANSWERED);
  }

  @Test
  void anInitThatHangsGivesWayAfterTwentySecondsAndIsTriedEverLessOften()
      throws InterruptedException {
    probes.initFaults.put(InitMode.ZES, Fault.HANG);
    supervisor.start();
    clock.advance(Duration.ofSeconds(19));
    assertThat(probes.started).hasSize(1);
    clock.advance(Duration.ofSeconds(2));
    run(1);
    assertThat(view.probe().mode()).isEqualTo(InitMode.LEGACY);

    run(3600);
    assertThat(probes.started).hasSizeBetween(8, 16);
    assertThat(probes.started.get(1).isGone()).as("the legacy probe has ended").isFalse();
    assertThat(view.probe().problems())
        .extracting(Problem::code)
        .containsExactly(ProblemCode.INIT_TIMED_OUT);
  }

  @Test
  void zesInitIsTriedAgainAfterAFirstProbeThatWasSlowToStart() throws InterruptedException {
    probes.slowToStart.add(0);
    supervisor.start();
    clock.advance(Duration.ofSeconds(20));
    run(1);
    assertThat(view.probe().problems())
        .extracting(Problem::code)
        .containsExactly(ProblemCode.INIT_TIMED_OUT);

    run(4);
    assertThat(view.probe().mode()).isEqualTo(InitMode.ZES);
    assertThat(view.probe().problems()).isEmpty();
    assertThat(probes.alive()).hasSize(1);
  }

  @Test
  void zesInitIsStillTriedAfterTheLegacyProbeDiedDuringATry() throws InterruptedException {
    probes.initFaults.put(InitMode.ZES, Fault.HANG);
    supervisor.start();
    clock.advance(Duration.ofSeconds(20));
    while (probes.started.size() < 3) {
      run(1);
    }
    probes.started.get(1).close();
    run(3);
    probes.initFaults.clear();
    run(120);
    assertThat(view.probe().mode()).isEqualTo(InitMode.ZES);
  }

  @Test
  void zesInitIsNotTriedAgainWhileItsProbeIsStuckInTheKernel() throws InterruptedException {
    probes.initFaults.put(InitMode.ZES, Fault.HANG);
    probes.unkillable.add(0);
    supervisor.start();
    clock.advance(Duration.ofHours(1));
    assertThat(probes.started).hasSize(2);
  }

  @Test
  void aZesInitThatCrashesIsNotTriedAgain() throws InterruptedException {
    probes.initFaults.put(InitMode.ZES, Fault.CRASH);
    startAndRun(600);
    assertThat(probes.started).hasSize(2);
    assertThat(view.probe().problems()).isEmpty();
  }

  @Test
  void aDriverThatNeverStartsIsTriedEverLessOften() throws InterruptedException {
    Stream.of(InitMode.values()).forEach(mode -> probes.initFaults.put(mode, Fault.CRASH));
    startAndRun(3600);

    assertThat(view.probe().problems())
        .extracting(Problem::code)
        .containsExactly(ProblemCode.INIT_FAILED);
    assertThat(probes.started).hasSizeBetween(30, 50);
  }

  @ParameterizedTest
  @EnumSource(names = {"HANG", "CRASH"})
  void aCardThatCannotBeIdentifiedIsLeftOut(Fault fault) throws InterruptedException {
    probes.faults.put(new Call(1, null), fault);
    supervisor.start();
    clock.advance(Duration.ofSeconds(9));
    run(1);

    assertThat(view.devices())
        .extracting(DeviceSnapshot::bdf)
        .containsExactly("0000:00:00.0", "0000:02:00.0");
  }

  @Test
  void aCardThatIsListedButLostDoesNotChurnTheProbe() throws InterruptedException {
    probes.faults.put(new Call(1, Domain.POWER), Fault.LOST);
    startAndRun(3600);

    assertThat(problems()).containsExactly(ProblemCode.DEVICE_LOST);
    assertThat(probes.started).hasSizeBetween(10, 25);
    assertThat(probes.alive()).hasSize(1);
  }

  @Test
  void aRediscoveryThatFailsLeavesTheWorkingProbeAloneUntilOneSucceeds()
      throws InterruptedException {
    startAndRun(5);
    Stream.of(InitMode.values()).forEach(mode -> probes.initFaults.put(mode, Fault.CRASH));

    hotplug.request();
    run(10);
    assertThat(problems()).containsExactly(ProblemCode.REDISCOVERY_FAILED);
    assertThat(probes.alive()).containsExactly(probes.started.get(0));

    probes.initFaults.clear();
    run(30);
    assertThat(problems()).isEmpty();
  }
}
