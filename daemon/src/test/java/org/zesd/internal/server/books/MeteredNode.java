package org.zesd.internal.server.books;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Numbering;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.TestNodes;
import org.zesd.internal.model.readings.DeviceReadings;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.report.Report;
import org.zesd.internal.server.energy.EnergyAccount;
import org.zesd.internal.server.energy.Ledger;
import org.zesd.internal.server.energy.TotalsHistory;

/**
 * Two cards of two tiles whose true energy is known, and a daemon's books, on a clock of its own.
 */
final class MeteredNode {
  static final long SECOND = 1_000_000_000;
  static final int CARDS = 2;

  /** For each card: its two tiles, and what they have in common. */
  final double[][] watts = {{200, 200, 78}, {200, 200, 78}};

  final double[][] counters = {{1e3, 1e3, 1e3}, {1e3, 1e3, 1e3}};
  final List<Job> listed = new ArrayList<>();
  final List<Report> lines = new ArrayList<>();

  /** The load of the one process that a job has on a card, by the card and the job's id. */
  final List<Map<String, Double>> processes = List.of(new TreeMap<>(), new TreeMap<>());

  boolean listsProcesses;
  boolean hasAVirtualFunction;
  long now = 1000 * SECOND;
  boolean tilesHaveCounters = true;
  boolean isBusy = true;
  boolean readsFail;
  boolean cardsAnswer = true;
  boolean kubeletAnswers = true;
  Bookkeeper keeper;
  Meters meters;

  private int boots;
  private boolean hadCards;
  private long started;
  private long kubeletListed;
  private List<Job> pods = List.of();
  private Ledger ledger = new Ledger("boot");
  private TotalsHistory history;
  private Workloads workloads;
  private List<byte[]> saved = List.of();

  MeteredNode() throws IOException {
    restart();
  }

  static Job job(String id, Job.Kind kind, long start, String... devices) {
    List<Job.Holding> holdings =
        Stream.of(devices)
            .map(
                name ->
                    new Job.Holding(
                        name.substring(0, 3),
                        name.length() > 3 ? Part.ofTile(name.charAt(4) - '0') : Part.CARD))
            .toList();
    return new Job(
        id,
        "" + start,
        kind,
        new Job.Owner(7L, "alice", null, null, null, null),
        start,
        null,
        holdings,
        null,
        List.of(),
        false);
  }

  Job begin(String id, Job.Kind kind, String... devices) {
    listed.add(job(id, kind, now, devices));
    return listed.get(listed.size() - 1);
  }

  void end(Job job) {
    listed.set(listed.indexOf(job), job.endedAt(now));
  }

  /** As after kill -9: only what was saved is left. */
  void restart() throws IOException {
    ledger = Ledger.parse(ledger.toBytes(), "boot");
    history = new TotalsHistory(Duration.ofSeconds(1));
    workloads = new Workloads();
    started = now;
    kubeletListed = 0;
    hadCards = false;
    Books books =
        saved.isEmpty()
            ? new Books("boot" + boots, now, new ClosedJobs())
            : BooksFile.read(saved.stream().map(line -> new String(line, UTF_8)).toList()).books();
    keeper =
        new Bookkeeper(
            books, "boot" + boots, new Inheritance(Path.of("/nonexistent")), domain -> {});
  }

  void shutDown() {
    keeper.bookToASample(meters, 0);
    saved = BooksFile.write(keeper.books(), 0);
  }

  void loseLedger() {
    ledger = new Ledger("boot");
  }

  void loseBooks() {
    saved = List.of();
  }

  void reboot() throws IOException {
    boots++;
    now = 20 * SECOND;
    listed.clear();
    pods = List.of();
    loseLedger();
    restart();
  }

  void pass(double seconds) {
    now += Math.round(seconds * SECOND);
    for (int card = 0; card < CARDS; card++) {
      counters[card][0] += seconds * watts[card][0];
      counters[card][1] += seconds * watts[card][1];
      counters[card][2] += seconds * DoubleStream.of(watts[card]).sum();
    }
  }

  void run(int seconds) {
    for (int second = 0; second < seconds; second++) {
      pass(1);
      sample();
    }
  }

  void sample() {
    List<DeviceSnapshot> devices =
        new ArrayList<>(IntStream.range(0, cardsAnswer ? CARDS : 0).mapToObj(this::read).toList());
    if (hasAVirtualFunction) {
      devices.add(TestNodes.virtualFunction(2, devices.get(0)));
    }
    if (kubeletAnswers) {
      kubeletListed = now;
      pods = listed.stream().filter(job -> job.kind() == Job.Kind.POD).toList();
    }
    Snapshot snapshot =
        new Snapshot(
            Instant.EPOCH.plusNanos(now),
            now,
            true,
            devices,
            Numbering.derived(DeviceSnapshot.factsOf(devices)),
            null,
            Stream.concat(listed.stream().filter(job -> job.kind() != Job.Kind.POD), pods.stream())
                .map(job -> hadCards ? job : unresolved(job))
                .toList(),
            Map.of(Job.Origin.FOLDER, now, Job.Origin.KUBELET, kubeletListed),
            Snapshot.starting().probe(),
            List.of());
    hadCards = cardsAnswer;
    history.add(snapshot);
    meters = new Meters(snapshot, history, workloads, started);
    Bookkeeper.Step step = keeper.advance(meters, true);
    lines.addAll(step.lines());
    if (step.hasChanged()) {
      saved = BooksFile.write(keeper.books(), 0);
    }
  }

  /** The sources are asked with the devices of the tick before. */
  private static Job unresolved(Job job) {
    return new Job(
        job.id(),
        job.run(),
        job.kind(),
        job.owner(),
        job.startNanos(),
        job.endNanos(),
        List.of(),
        null,
        List.of("no such device"),
        true);
  }

  private DeviceSnapshot read(int card) {
    EnergyAccount account = ledger.account("slot" + card, "card" + card);
    account.noteLimit(600);
    List<Sample> raw = new ArrayList<>();
    List<Sample> loads = new ArrayList<>();
    for (int counter = 0; counter < 3; counter++) {
      int tile = counter == 2 ? Part.NO_TILE : counter;
      Part domain = new Part(tile, List.of("package"));
      loads.add(Sample.of(Reading.UTILIZATION, Part.ofTile(tile), isBusy ? 1.0 : 0.0));
      if (tilesHaveCounters || tile == Part.NO_TILE) {
        raw.add(
            readsFail
                ? Sample.absent(Reading.RAW_ENERGY, domain, Reason.FAILED)
                : Sample.of(Reading.RAW_ENERGY, domain, counters[card][counter]));
        raw.add(Sample.of(Reading.RAW_ENERGY_TIME, domain, now / 1e9));
      }
    }
    DomainSamples power =
        account.account(new DomainSamples(Domain.POWER, now, raw, Reason.UNSUPPORTED), 2, 600, 3);
    DomainSamples engines =
        new DomainSamples(Reading.UTILIZATION.domain(), now, loads, Reason.UNSUPPORTED);
    account.totals().learn(power, 2, 3);
    account.totals().learn(engines, 2, 3);
    return new DeviceSnapshot(
        TestNodes.card(card, 2),
        Instant.EPOCH,
        Duration.ofSeconds(1),
        DeviceSnapshot.Rest.NONE,
        new DeviceReadings(List.of(power, engines, processesOf(card))),
        -1,
        account.totals().byTile());
  }

  private DomainSamples processesOf(int card) {
    List<Sample> samples =
        new ArrayList<>(
            List.of(
                Sample.of(Reading.PROCESS_COUNT, Part.CARD, processes.get(card).size()),
                Sample.of(Reading.PROCESS_SECONDS, Part.CARD, 1)));
    processes
        .get(card)
        .forEach(
            (job, load) -> {
              Part part = Part.of(OptionalInt.empty(), "" + samples.size(), "8", "app");
              samples.add(Sample.of(Reading.PROCESS_UTILIZATION, part, load));
              samples.add(Sample.of(Reading.PROCESS_MEMORY, part, 1e9 * load));
              samples.add(Sample.of(Reading.PROCESS_JOB, part, job));
            });
    return new DomainSamples(
        Domain.PROCESSES, now, listsProcesses ? samples : List.of(), Reason.UNSUPPORTED);
  }

  Report line(String id) {
    List<Report> own = lines.stream().filter(line -> id.equals(line.labels().jobId())).toList();
    assertThat(own).as("the lines of job " + id).hasSize(1);
    return own.get(0);
  }
}
