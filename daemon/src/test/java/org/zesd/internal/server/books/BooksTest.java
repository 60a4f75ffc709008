package org.zesd.internal.server.books;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.zesd.internal.model.Job.Kind.HOOKED;
import static org.zesd.internal.model.Job.Kind.POD;

import java.io.IOException;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.zesd.internal.model.Job;
import org.zesd.internal.report.Activity;
import org.zesd.internal.report.Report;
import org.zesd.internal.report.ReportText;
import org.zesd.internal.report.ShareRule;

/** What each kind of day costs a job. A card draws 478 W, of which each tile has 200. */
class BooksTest {
  private MeteredNode node;

  @BeforeEach
  void start() throws IOException {
    node = new MeteredNode();
    node.run(2);
  }

  private void endAll() {
    node.listed.stream().filter(Job::isRunning).toList().forEach(node::end);
    node.run(2);
  }

  private static void assertShare(Report line, double joules, boolean isWhole) {
    assertThat(line.billedJoules().orElse(0)).as("%s", line).isCloseTo(joules, within(0.01));
    assertThat(line.isBilledInFull()).as("%s", line).isEqualTo(isWhole);
  }

  @Test
  void fourJobsOnOneCardPayForItAndItsHoursOnce() {
    IntStream.range(0, 4).forEach(id -> node.begin("" + id, HOOKED, "ze0"));
    node.run(10);
    endAll();

    assertThat(node.lines)
        .hasSize(4)
        .allSatisfy(
            line -> {
              assertShare(line, 1195, true);
              assertThat(line.joules()).hasValue(4780);
              assertThat(line.billedGpuSeconds()).isEqualTo(2.5);
              assertThat(ReportText.of(line))
                  .contains("The job's share: 1195.0 J", "includes anyone");
            });
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void jobsOnTheTwoTilesPayForTheWholeCardAndShareNothing(boolean tilesHaveCounters)
      throws IOException {
    node = new MeteredNode();
    node.tilesHaveCounters = tilesHaveCounters;
    node.watts[0] = new double[] {250, 150, 78};
    node.run(2);
    node.begin("a", HOOKED, "ze0.0");
    node.begin("b", HOOKED, "ze0.1");
    node.run(10);
    endAll();

    assertShare(node.line("a"), tilesHaveCounters ? 2890 : 2390, true);
    assertShare(node.line("b"), tilesHaveCounters ? 1890 : 2390, true);
    assertThat(node.line("a").isComplete()).isEqualTo(tilesHaveCounters);
    assertThat(ReportText.of(node.line("a"))).doesNotContain("includes anyone");
  }

  @Test
  void aRunningJobsReportHasItsShareSoFar() {
    Job job = node.begin("a", HOOKED, "ze0");
    node.run(100);
    node.begin("b", HOOKED, "ze0");
    node.run(1);
    assertShare(
        node.keeper.soFar(job.key(), node.meters, node.now).orElseThrow(), 100.5 * 478, true);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRebootLeavesALowerBoundWithTheCardsAndHours(boolean isOrderly) throws IOException {
    node.begin("a", HOOKED, "ze0", "ze1.0");
    node.run(229);
    if (isOrderly) {
      node.shutDown();
    }
    node.reboot();
    node.run(1);

    Report line = node.line("a");
    double least = isOrderly ? 229 : 229 - 52;
    assertThat(line.reasons()).contains("the node has rebooted since the start");
    assertThat(line.billedJoules().orElseThrow()).isBetween(least * 2 * 478, 229.0 * 2 * 478);
    assertThat(line.joules().orElseThrow()).isBetween(least * 678, 229.0 * 678);
    assertThat(line.billedGpuSeconds()).isBetween(least * 1.5, 229 * 1.5);
    assertThat(line.labels().user()).isEqualTo("alice");
    assertThat(line.endedAt()).isNull();
  }

  @Test
  void aJobThatEndsWhileTheDaemonIsDownWaitsForItsCards() throws IOException {
    Job job = node.begin("a", HOOKED, "ze0");
    node.run(10);
    node.pass(1);
    node.end(job);
    node.pass(20);
    node.restart();
    node.cardsAnswer = false;
    node.run(4);
    node.cardsAnswer = true;
    node.run(2);
    assertShare(node.line("a"), 11 * 478, true);
  }

  @Test
  void aCardThatNeverReturnsLeavesWhatWasBooked() throws IOException {
    Job job = node.begin("a", HOOKED, "ze0");
    node.run(100);
    node.end(job);
    node.restart();
    node.cardsAnswer = false;
    node.run(91);
    assertThat(node.line("a").billedJoules().orElseThrow()).isBetween(69.0 * 478, 100.0 * 478);
    assertThat(node.line("a").reasons()).contains("ze0 is gone");
    assertThat(node.line("a").billedGpuSeconds()).isEqualTo(100);
  }

  @Test
  void aPodThatEndsUnseenPaysUpToItsLastListingAndPutsItsNeighbourInDoubt() {
    Job pod = node.begin("pod", POD, "ze0");
    node.begin("job", HOOKED, "ze0");
    node.run(10);
    node.kubeletAnswers = false;
    node.run(5);
    node.listed.remove(pod);
    node.run(15);
    assertThat(node.keeper.soFar(pod.key(), node.meters, node.now).orElseThrow().isComplete())
        .isFalse();
    node.kubeletAnswers = true;
    node.run(3);
    endAll();

    assertShare(node.line("pod"), 10 * 239, false);
    assertThat(node.line("pod").joules()).hasValue(10 * 478);
    assertShare(node.line("job"), 31 * 239 + 2 * 478, false);
  }

  @Test
  void aPodAloneLosesNothingToALongSilenceOfTheKubelet() {
    node.begin("pod", POD, "ze0");
    node.run(10);
    node.kubeletAnswers = false;
    node.run(1000);
    node.kubeletAnswers = true;
    node.run(1);
    endAll();
    assertShare(node.line("pod"), 1011 * 478, true);
  }

  @Test
  void aSilentKubeletHoldsUpAnotherJobsLineForAMinuteAtMost() {
    node.begin("pod", POD, "ze0");
    Job job = node.begin("job", HOOKED, "ze0");
    node.run(100);
    node.kubeletAnswers = false;
    node.run(10);
    node.end(job);
    node.run(61);
    assertShare(node.line("job"), 110 * 239, false);
  }

  @Test
  void aJobWhoseEpilogNeverRanPaysOnlyWhileItsCardWasAtWork() {
    Job job = node.begin("a", HOOKED, "ze0");
    node.run(300);
    node.isBusy = false;
    node.run(1000);
    node.listed.remove(job);
    node.run(33);
    assertThat(node.line("a").billedJoules().orElseThrow()).isBetween(249.0 * 478, 300.0 * 478);
    assertThat(node.line("a").seconds().orElseThrow()).isBetween(249.0, 300.0);
    assertThat(node.line("a").reasons()).anyMatch(reason -> reason.contains("epilog never ran"));
  }

  @Test
  void aLostLedgerCostsAJobUnderAMinute() throws IOException {
    node.begin("a", HOOKED, "ze0");
    node.run(200);
    node.loseLedger();
    node.restart();
    node.run(200);
    endAll();
    assertThat(node.line("a").billedJoules().orElseThrow()).isBetween(348.0 * 478, 400.0 * 478);
    assertThat(node.line("a").isBilledInFull()).isFalse();
  }

  @Test
  void lostBooksBillNothingAgainThatAnEndedJobHasPaid() throws IOException {
    node.begin("long", HOOKED, "ze0");
    Job brief = node.begin("brief", HOOKED, "ze0");
    node.run(100);
    node.end(brief);
    node.run(2);
    node.listed.removeIf(job -> !job.isRunning());
    node.loseBooks();
    node.restart();
    node.run(10);
    endAll();
    assertShare(node.line("brief"), 100 * 239, true);
    assertShare(node.line("long"), 10 * 478, false);
  }

  @Test
  void aSecondEpilogAddsNoLineEvenAfterAReboot() throws IOException {
    node.begin("a", HOOKED, "ze0");
    node.run(3);
    node.reboot();
    node.end(node.begin("a", Job.Kind.UNANNOUNCED, "ze0"));
    node.end(node.begin("b", Job.Kind.UNANNOUNCED, "ze0"));
    node.run(3);
    assertThat(node.line("a").joules()).isPresent();
    assertThat(node.line("b").reasons()).containsExactly("the prolog left no mark");
    assertThat(node.line("b").devices()).hasSize(1);
  }

  @Test
  void jobsBeyondTheRoomForMarksStillPayTheirShares() {
    IntStream.range(0, 2100).forEach(id -> node.begin("" + id, HOOKED, "ze0", "ze1"));
    node.run(10);
    node.pass(0.5);
    endAll();
    assertThat(node.lines)
        .hasSize(2100)
        .allMatch(Report::isComplete)
        .filteredOn(line -> line.devices().get(0).activity().peakWatts().isPresent())
        .hasSize(2048);
    assertThat(node.lines.stream().mapToDouble(line -> line.billedJoules().orElseThrow()).sum())
        .isCloseTo(2 * 478 * 10.5, within(3.0));
  }

  @Test
  void aFileThatIsAwayForAWhileCostsNothingAndOneThatReturnsLaterIsBilledOn() {
    Job job = node.begin("a", HOOKED, "ze0");
    Job other = node.begin("b", HOOKED, "ze1");
    node.run(10);
    node.listed.clear();
    node.run(10);
    node.end(node.begin("a", Job.Kind.UNANNOUNCED, "ze0"));
    node.run(30);
    assertShare(node.line(job.id()), 20 * 478, true);

    node.lines.clear();
    node.listed.add(other);
    node.run(11);
    endAll();
    assertShare(node.line("b"), 10 * 478, true);
  }

  @Test
  void aJobThatWasAloneThroughAnOutageLosesNothingToALaterNeighbour() throws IOException {
    node.begin("a", HOOKED, "ze0");
    node.run(5);
    node.pass(20);
    node.restart();
    node.run(5);
    node.begin("b", HOOKED, "ze0");
    node.run(2);
    endAll();
    assertShare(node.line("a"), 31 * 478, true);
  }

  @Test
  void aLowerBoundCostsOneOfManyOnlyItsPartOfWhatIsLeftOut() throws IOException {
    node.pass(0.5);
    IntStream.range(0, 20).forEach(id -> node.begin("" + id, HOOKED, "ze0"));
    node.pass(0.5);
    node.sample();
    node.run(9);
    node.shutDown();
    node.reboot();
    node.run(1);
    assertThat(node.lines).hasSize(20).allSatisfy(line -> assertShare(line, 9 * 478 / 20.0, false));
  }

  private void twoJobsAtWork(Map<String, Double> loads) {
    node.listsProcesses = true;
    node.processes.get(0).putAll(loads);
    node.begin("a", HOOKED, "ze0");
    node.begin("b", POD, "ze0");
    node.run(100);
  }

  @Test
  void jobsOnOneCardPayByTheirBusyTimeAndGetTheirOwnFigures() {
    twoJobsAtWork(Map.of("a", 0.6, "b", 0.2));
    assertThat(node.keeper.uses(node.meters))
        .map(use -> use.shareWatts().orElseThrow())
        .containsExactly(358.5, 119.5);
    endAll();

    assertShare(node.line("a"), 0.75 * 47_800, true);
    assertShare(node.line("b"), 0.25 * 47_800, true);
    assertThat(node.line("b").sharing().rule()).isEqualTo(ShareRule.BUSY_TIME);
    assertThat(node.line("b").billedGpuSeconds()).isEqualTo(50);
    Activity own = node.line("b").devices().get(0).activity();
    assertThat(own.meanUtilization()).hasValue(0.2);
    assertThat(own.peakMemoryBytes()).hasValue(2e8);
  }

  @ParameterizedTest
  @CsvSource({"0.99, 478, BUSY_TIME", "0.005, 23900, EQUAL"})
  void aJobThatSleepsCountsAsOnePercentBusy(double othersLoad, double joules, ShareRule rule) {
    node.isBusy = othersLoad > 0.5;
    twoJobsAtWork(Map.of("a", othersLoad, "b", 0.0));
    endAll();
    assertShare(node.line("b"), joules, true);
    assertThat(node.line("b").sharing().rule()).isEqualTo(rule);
  }

  static Stream<Map<String, Double>> workThatTellsTooLittle() {
    return Stream.of(
        Map.of("a", 0.5, "unknown", 0.4), Map.of("a", 0.0, "b", 0.05), Map.of("b", 0.3));
  }

  @ParameterizedTest
  @MethodSource("workThatTellsTooLittle")
  void workThatIsNobodysOrThatTheKernelHidesLeavesSharesEqual(Map<String, Double> loads) {
    twoJobsAtWork(loads);
    endAll();
    assertShare(node.line("a"), 23_900, true);
    assertThat(node.line("a").sharing().rule()).isEqualTo(ShareRule.EQUAL);
    assertThat(node.line("a").devices().get(0).activity().meanUtilization()).isEmpty();
  }

  @Test
  void aJobThatWorksOnACardThatItWasNotGivenIsIncompleteAndOneThatOnlyOpensItIsNot() {
    node.processes.get(1).putAll(Map.of("a", 0.3, "b", 0.0));
    twoJobsAtWork(Map.of("a", 0.6, "b", 0.2));
    endAll();
    assertThat(node.line("a").reasons())
        .containsExactly("one of its processes used ze1, which it was not given");
    assertThat(node.line("a").isBilledInFull()).isFalse();
    assertThat(node.line("b").isComplete()).isTrue();
  }

  @Test
  void aPodOnAVirtualFunctionSharesItsCard() {
    node.hasAVirtualFunction = true;
    node.run(2);
    node.begin("pod", POD, "ze2");
    node.run(10);
    node.begin("job", HOOKED, "ze0");
    node.run(10);
    endAll();
    assertShare(node.line("pod"), 15 * 478, true);
    assertShare(node.line("job"), 5 * 478, true);
    assertThat(node.line("pod").billedGpuSeconds()).isEqualTo(15);
  }

  @Test
  void theCounterOfAJobsShareNeverFallsAlsoAcrossACrash() throws IOException {
    twoJobsAtWork(Map.of("a", 0.6, "b", 0.2));
    double before = node.keeper.uses(node.meters).get(0).shareJoules().orElseThrow();
    node.restart();
    node.run(1);
    assertThat(before).isGreaterThan(69 * 358.5);
    assertThat(node.keeper.uses(node.meters).get(0).shareJoules().orElseThrow())
        .isGreaterThanOrEqualTo(before);
  }
}
