package org.zesd.internal.server.history;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.zesd.internal.model.DeviceFacts;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.TestNodes;
import org.zesd.internal.model.readings.DeviceReadings;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.os.DataFolder;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.server.sampler.ReadingHistory;

class ArchiveTest {
  /** A whole minute. */
  private static final long START = 1_800_000_000;

  private static final String KEY = "0000:01:00.0";

  @TempDir Path folder;
  private RunFolder run;
  private final List<String> reports = new ArrayList<>();
  private ReadingHistory heap;
  private Archive archive;
  private Snapshot node;
  private long nanos;
  private int cardIndex;

  @BeforeEach
  void start() {
    run = RunFolder.claim(folder.resolve("run"), null);
    restart();
  }

  @AfterEach
  void stop() throws IOException {
    run.close();
  }

  private void restart() {
    heap = new ReadingHistory();
    archive = new Archive(new DataFolder(run.path(), run), heap, () -> node, reports::add);
  }

  private Path file() {
    return run.resolve("history." + KEY);
  }

  /** One sample for each of these seconds after the start. The archive saves once a minute. */
  private void sample(long from, long to, LongFunction<Double> watts) {
    DeviceFacts facts = TestNodes.card(0, 2);
    for (long second = from; second < to; second++) {
      nanos += 1_000_000_000;
      List<Sample> samples =
          List.of(
              Sample.of(Reading.POWER_DRAW, Part.CARD, watts.apply(second)),
              Sample.of(Reading.POWER_DRAW, Part.ofTile(1), watts.apply(second) / 2),
              Sample.of(Reading.ENERGY, Part.CARD, 1e12 + (double) second));
      DeviceSnapshot card =
          new DeviceSnapshot(
              new DeviceFacts("ze" + cardIndex, facts.identity(), true, Map.of()),
              Instant.EPOCH,
              Past.SECOND,
              DeviceSnapshot.Rest.NONE,
              new DeviceReadings(
                  List.of(new DomainSamples(Domain.POWER, nanos, samples, Reason.FAILED))),
              -1,
              Map.of());
      Snapshot plain = TestNodes.of(nanos, List.of(card));
      node =
          new Snapshot(
              at(second),
              nanos,
              true,
              plain.devices(),
              plain.numbering(),
              null,
              List.of(),
              Map.of(),
              plain.probe(),
              List.of());
      heap.add(node);
      if (second % 60 == 19) {
        archive.save();
      }
    }
  }

  private static Instant at(long second) {
    return Instant.ofEpochSecond(START + second);
  }

  private Past past(long from, long to, Duration step) throws IOException {
    return Past.of(archive, node, at(from), at(to), step, Past.SECOND);
  }

  private static double[] column(Past past, Part part, String field) throws IOException {
    return past.columns(KEY, part)[Past.FIELDS.indexOf(field)];
  }

  private double[] watts(long from, long to, Duration step) throws IOException {
    return column(past(from, to, step), Part.CARD, "power_watts");
  }

  @Test
  void aMinuteHasItsMeanPeakAndLastTotalAndAMissingReadingIsNoZero() throws IOException {
    sample(0, 180, second -> second / 60 == 1 || second == 0 ? Double.NaN : second % 60);

    Past past = past(0, 240, Past.MINUTE);

    assertThat(column(past, Part.CARD, "power_watts")).containsExactly(30, NaN, 29.5, NaN);
    assertThat(column(past, Part.ofTile(1), "peak_power_watts"))
        .containsExactly(29.5, NaN, 29.5, NaN);
    assertThat(column(past, Part.CARD, "energy_joules"))
        .containsExactly(1e12 + 59, 1e12 + 119, 1e12 + 179, NaN);
    assertThat(watts(0, 240, Duration.ofMinutes(4))).containsExactly(29.75);
    assertThat(watts(120, 240, Duration.ofMinutes(4))).containsExactly(29.5);
  }

  @Test
  void aCrashLosesUnderAMinuteAndItsLastTenMinutesOutlastTheNextRuns() throws IOException {
    sample(0, 1000, second -> (double) second);
    for (int again = 1; again < 8; again++) {
      cardIndex = again;
      restart();
      sample(again * 1200L, again * 1200L + 700, second -> 5.0);
    }

    double[] seconds = watts(0, 1300, Past.SECOND);

    assertThat(Arrays.copyOf(seconds, 600))
        .containsExactly(LongStream.range(380, 980).asDoubleStream().toArray());
    assertThat(Arrays.copyOfRange(seconds, 600, 602)).containsExactly(NaN, 5);
    assertThat(watts(960, 1260, Past.MINUTE)).containsExactly(969.5, NaN, NaN, NaN, 5);
    assertThat(past(400, 900, null).step()).isEqualTo(Past.SECOND);
    assertThat(past(0, 500, null).step()).isEqualTo(Past.MINUTE);
    assertThat(reports).isEmpty();
  }

  @Test
  void aRestartWithinAMinuteKeepsBothOfItsParts() throws IOException {
    sample(0, 20, second -> 400.0);
    restart();
    sample(30, 90, second -> 100.0);

    assertThat(watts(0, 60, Past.MINUTE)).containsExactly(220);
  }

  @Test
  void theFileKeepsItsSizeAndLastWeeksMinuteIsNotTakenForThisOne() throws IOException {
    long week = Archive.KEPT.toSeconds();
    sample(0, 140, second -> 1.0);
    long size = Files.size(file());
    restart();
    sample(week, week + 20, second -> 2.0);

    assertThat(watts(week, week + 120, Past.MINUTE)).containsExactly(2, NaN);
    assertThat(watts(60, week + 20, Past.MINUTE)).startsWith(1, 1, NaN).endsWith(NaN, 2);
    assertThat(Files.size(file())).isEqualTo(size);
    assertThat(6 * size).isLessThan(20 << 20);
  }

  @Test
  void aCopyIsNoCardAndACardThatHasLeftIsListedOnlyWhereItHasRows() throws IOException {
    sample(0, 80, second -> 1.0);
    Path left = Files.copy(file(), run.resolve("history.0000:09:00.0"));
    Files.copy(file(), Path.of(file() + ".bak"));
    Files.setLastModifiedTime(left, FileTime.from(at(80)));

    assertThat(past(0, 120, Past.MINUTE).tilesByKey()).containsOnlyKeys(KEY, "0000:09:00.0");
    assertThat(past(120, 240, Past.MINUTE).tilesByKey()).containsOnlyKeys(KEY);

    sample(Archive.KEPT.toSeconds() + 120, Archive.KEPT.toSeconds() + 140, second -> 1.0);
    assertThat(left).doesNotExist();
  }

  @Test
  void aDiskThatHangsHoldsUpOneCallerBrieflyAndTheNextNotAtAll() throws IOException {
    sample(0, 20, second -> 1.0);
    CompletableFuture<Boolean> mended = new CompletableFuture<>();

    assertThatThrownBy(() -> archive.disk.call(mended::join))
        .hasMessageContaining("does not answer");
    await().until(() -> archive.disk.hasHungFor(Duration.ofSeconds(3)));
    assertThatThrownBy(() -> past(0, 60, null))
        .hasMessageContaining("does not answer")
        .hasNoCause();

    mended.complete(true);
    await().ignoreExceptions().until(() -> watts(0, 60, Past.MINUTE)[0] == 1);
  }

  @Test
  void aStepOfTheClockIsReportedAndWritingGoesOn() throws IOException {
    sample(0, 180, second -> 1.0);
    sample(-3600, -3540, second -> 2.0);
    sample(600, 660, second -> 3.0);

    assertThat(watts(-3600, 660, Past.MINUTE)).startsWith(2, NaN).contains(1).endsWith(NaN, 3);
    assertThat(reports)
        .satisfiesExactly(
            back -> assertThat(back).contains("set back by 3780 s"),
            on -> assertThat(on).contains("4140 s, which is a gap"));
  }

  @Test
  void aClockThatIsBehindAfterARebootIsReported() {
    sample(0, 200, second -> 1.0);
    restart();
    sample(-3600, -3580, second -> 2.0);
    archive.save();
    archive.save();

    assertThat(reports).singleElement().asString().contains("set back by 3780 s or more");
  }

  @Test
  void theRunThatCrashedKeepsItsSecondsAfterTheClockWasSetBack() throws IOException {
    for (int earlier = 1; earlier <= CardFile.RINGS; earlier++) {
      sample(earlier * 600L, earlier * 600L + 20, second -> 1.0);
      restart();
    }
    sample(0, 20, second -> 2.0);
    restart();
    sample(60, 80, second -> 3.0);

    assertThat(watts(0, 20, Past.SECOND)).hasSize(20).containsOnly(2);
  }

  @Test
  void aDamagedRowIsAGapAndADamagedOrNewerFileIsKeptAside() throws IOException {
    sample(0, 180, second -> 1.0);
    try (RandomAccessFile out = new RandomAccessFile(file().toFile(), "rw")) {
      out.seek(64 + START / 60 % CardFile.MINUTES * Row.Kind.MINUTE.bytes(3) + 17);
      out.write(0xff);
      assertThat(watts(0, 180, Past.MINUTE)).containsExactly(NaN, 1, 1);
      archive.save();
      out.seek(0);
      out.writeBytes("#zesd version=2");
    }
    restart();
    sample(180, 200, second -> 2.0);

    assertThat(watts(120, 240, Past.MINUTE)).containsExactly(NaN, 2);
    assertThat(reports)
        .satisfiesExactly(
            row -> assertThat(row).contains("damaged rows"),
            whole -> assertThat(whole).contains("newer release", KEY + ".unreadable"));
    assertThat(Path.of(file() + ".unreadable")).exists();
  }
}
