package org.zesd.internal.server.books;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.report.DeviceReport;
import org.zesd.internal.report.Report;
import org.zesd.internal.report.ShareRule;

/** Any jobs and pods, through any faults, against shares that are worked out from the truth. */
class BalanceTest {
  private static final String[][] HOLDINGS = {
    {"ze0"}, {"ze1"}, {"ze0", "ze1"}, {"ze0.0"}, {"ze0.1"}, {"ze1.0"}, {"ze1.1"}, {"ze0.1", "ze1"}
  };

  /** How long before a fault, and after it, the books may lose something to it. */
  private static final int REACH_SECONDS = 35;

  /** What each card drew while it was held, in one second of the whole test. */
  private static final class Second {
    final double[] joules = new double[MeteredNode.CARDS];
    final double[] gpuSeconds = new double[MeteredNode.CARDS];
  }

  private final MeteredNode node = new MeteredNode();
  private final Map<Job, Integer> lastSeconds = new LinkedHashMap<>();
  private final Map<String, Double> owed = new HashMap<>();
  private final Set<String> mustHaveALine = new HashSet<>();
  private final List<Second> seconds = new ArrayList<>();
  private final BitSet nearAFault = new BitSet();
  private Random random;
  private boolean isDown;
  private boolean wasSampled;

  BalanceTest() throws IOException {}

  @RepeatedTest(36)
  void sharesNeverExceedWhatACardUsedAndAddUpToAllThatWasHeldAndMeasured(RepetitionInfo seed)
      throws IOException {
    random = new Random(seed.getCurrentRepetition() * 7919L);
    boolean hasFaults = seed.getCurrentRepetition() % 4 != 0;
    node.tilesHaveCounters = seed.getCurrentRepetition() % 3 != 0;
    node.listsProcesses = seed.getCurrentRepetition() % 5 < 2;
    node.run(2);
    while (seconds.size() < 2000) {
      pass(1);
      if (random.nextInt(150) == 0) {
        node.restart();
      } else if (hasFaults && random.nextInt(120) == 0) {
        int from = seconds.size();
        suffer(random.nextInt(8));
        nearAFault.set(Math.max(0, from - REACH_SECONDS), seconds.size() + REACH_SECONDS);
      }
    }
    List.copyOf(lastSeconds.keySet()).forEach(node::end);
    node.run(100);

    assertThat(node.keeper.books().jobs).isEmpty();
    assertThat(node.lines)
        .map(line -> line.labels().jobId())
        .doesNotHaveDuplicates()
        .containsAll(mustHaveALine);
    for (Report line : node.lines) {
      judge(Report.parse(line.toJson()));
    }
    IntStream.range(0, MeteredNode.CARDS).forEach(this::judgeCard);
    assertThat(node.lines.stream().filter(line -> !line.isBilledInFull()).map(Report::reasons))
        .hasSizeLessThan(hasFaults ? node.lines.size() - 20 : 1);
    assertThat(node.lines)
        .anyMatch(
            line ->
                line.sharing().rule()
                    == (node.listsProcesses ? ShareRule.BUSY_TIME : ShareRule.EQUAL));
  }

  /** Under the rule of busy time, only the balance is held. */
  private void judge(Report line) {
    if (node.listsProcesses && line.includesOthers()) {
      return;
    }
    String described = new String(line.toJson(), UTF_8);
    double truth = owed.getOrDefault(line.labels().jobId(), 0.0);
    double share = line.billedJoules().orElse(0);
    assertThat(share).as(described).isLessThanOrEqualTo(truth + 0.01);
    if (line.isBilledInFull()) {
      assertThat(share).as(described).isCloseTo(truth, within(0.01));
    } else {
      assertThat(line.reasons()).as(described).isNotEmpty();
    }
  }

  private void judgeCard(int card) {
    List<DeviceReport> rows =
        node.lines.stream()
            .flatMap(line -> line.devices().stream())
            .filter(row -> row.source().id().startsWith("ze" + card))
            .toList();
    assertBetween(
        rows.stream().mapToDouble(row -> row.billedJoules().orElse(0)).sum(),
        second -> second.joules[card]);
    assertBetween(
        rows.stream().mapToDouble(row -> row.gpus() * row.share().seconds()).sum(),
        second -> second.gpuSeconds[card]);
  }

  private void assertBetween(double billed, ToDoubleFunction<Second> figure) {
    double measured =
        IntStream.range(0, seconds.size())
            .filter(second -> !nearAFault.get(second))
            .mapToObj(seconds::get)
            .mapToDouble(figure)
            .sum();
    assertThat(billed).isBetween(measured - 0.1, seconds.stream().mapToDouble(figure).sum() + 0.1);
  }

  private void suffer(int fault) throws IOException {
    switch (fault) {
      case 0 -> {
        node.readsFail = true;
        pass(1 + random.nextInt(20));
        node.readsFail = false;
      }
      case 1 -> stayDown(random.nextInt(100));
      case 2 -> {
        node.loseLedger();
        stayDown(random.nextInt(5));
      }
      case 3 -> {
        node.kubeletAnswers = false;
        pass(random.nextInt(120));
        node.kubeletAnswers = true;
      }
      case 4 -> node.counters[random.nextInt(2)][random.nextInt(3)] += 5000;
      case 5 -> Arrays.fill(node.counters[random.nextInt(2)], 1);
      case 6 -> {
        stayDown(random.nextInt(20));
        node.cardsAnswer = false;
        pass(4);
        node.cardsAnswer = true;
      }
      default -> {
        lastSeconds.clear();
        node.reboot();
        node.run(2);
      }
    }
    pass(3);
  }

  private void stayDown(int count) throws IOException {
    isDown = true;
    pass(count);
    isDown = false;
    node.restart();
  }

  private void pass(int count) {
    for (int left = count; left > 0; left--) {
      seconds.add(new Second());
      // The load changes only between two measured seconds, so that what is inferred is exact.
      boolean isSampled = !isDown && !node.readsFail && node.cardsAnswer;
      if (wasSampled && isSampled) {
        node.watts[random.nextInt(2)][random.nextInt(2)] = random.nextInt(40, 250);
      }
      work();
      double before = random.nextInt(1, 100) / 100.0;
      use(before);
      change(!isDown && node.kubeletAnswers && node.cardsAnswer);
      use(1 - before);
      wasSampled = isSampled;
      if (!isDown) {
        node.sample();
        node.listed.forEach(job -> mustHaveALine.add(job.id()));
        Set<String> logged =
            node.lines.stream().map(line -> line.labels().jobId()).collect(Collectors.toSet());
        node.listed.removeIf(job -> logged.contains(job.id()) && random.nextBoolean());
      }
    }
  }

  private void work() {
    for (int card = 0; card < MeteredNode.CARDS; card++) {
      Map<String, Double> loads = node.processes.get(card);
      loads.clear();
      Stream.concat(holders(card, 0).stream(), holders(card, 1).stream())
          .forEach(job -> loads.put(job.id(), random.nextInt(4) / 3.0));
    }
  }

  private void change(boolean arePodsSeen) {
    for (Job job : List.copyOf(lastSeconds.keySet())) {
      if (lastSeconds.get(job) < seconds.size()) {
        lastSeconds.remove(job);
        if (job.kind() == Job.Kind.POD && !arePodsSeen) {
          node.listed.remove(job);
        } else {
          node.end(job);
        }
      }
    }
    if (random.nextInt(12) == 0 && node.cardsAnswer) {
      Job.Kind kind = arePodsSeen && random.nextInt(3) == 0 ? Job.Kind.POD : Job.Kind.HOOKED;
      Job job = node.begin("" + seconds.size(), kind, HOLDINGS[random.nextInt(HOLDINGS.length)]);
      lastSeconds.put(job, seconds.size() + (int) Math.pow(200, random.nextDouble()));
    }
  }

  /** Each held tile costs its own energy and an equal part of the rest. */
  private void use(double time) {
    node.pass(time);
    Second second = seconds.get(seconds.size() - 1);
    for (int card = 0; card < MeteredNode.CARDS; card++) {
      List<List<Job>> holders = List.of(holders(card, 0), holders(card, 1));
      double all = DoubleStream.of(node.watts[card]).sum();
      boolean areBothHeld = !holders.get(0).isEmpty() && !holders.get(1).isEmpty();
      for (int tile = 0; tile < 2; tile++) {
        double own =
            node.tilesHaveCounters ? node.watts[card][tile] + node.watts[card][2] / 2 : all / 2;
        double joules = time * (areBothHeld ? own : all) / holders.get(tile).size();
        for (Job job : holders.get(tile)) {
          owed.merge(job.id(), joules, Double::sum);
          second.joules[card] += joules;
          second.gpuSeconds[card] += time / 2 / holders.get(tile).size();
        }
      }
    }
  }

  private List<Job> holders(int card, int tile) {
    Job.Holding holding = new Job.Holding("ze" + card, Part.ofTile(tile));
    return lastSeconds.keySet().stream()
        .filter(job -> job.holdings().stream().anyMatch(holding::overlaps))
        .toList();
  }
}
