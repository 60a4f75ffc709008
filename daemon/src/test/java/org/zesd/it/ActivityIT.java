package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a report tells beside the energy, and the trace. */
@Tag(Scenario.ACCURACY)
class ActivityIT extends Scenario {
  private static final String CARD = "[device 0000:18:00.0]";
  private static final double IDLE_WATTS = 280;
  private static final long GIB = 1L << 30;

  private NodeFile node;
  private Zesd zesd;

  private void set(double load, long gibibytes, String... more) {
    node.set(
        CARD, "load = " + load, "memory_used_bytes = " + gibibytes * GIB, String.join("\n", more));
    zesd.awaitNumber("ze0", "memory_used_bytes", (double) gibibytes * GIB);
    zesd.awaitNumber("ze0", "power_watts", IDLE_WATTS + load * 220);
    zesd.awaitNumber("ze0", "utilization_ratio", load);
  }

  @BeforeEach
  void start() {
    node = node("aurora");
    zesd = simulate(node).start();
  }

  @Test
  void peaksMeansAndErrorsAreThoseOfTheJobAlone() {
    set(1, 100, "ras_correctable = 5");
    zesd.awaitReading("ze0", "ras_correctable_errors", "5");
    set(0.25, 2, "ras_correctable = 5");
    Measurement job = closeLater(new Measurement(zesd, folder, "--device", "ze0"));
    job.awaitMark();
    set(0.5, 40, "ras_correctable = 12", "ras_uncorrectable = 1", "throttle = 8");
    zesd.awaitUse("ze0", 0.5 * 390);
    set(0.25, 2, "ras_correctable = 12", "ras_uncorrectable = 1");
    zesd.awaitUse("ze0", 2 * 335);

    JsonNode report = job.end();
    JsonNode card = report.at("/devices/0");
    assertThat(card.get("peak_power_watts").asDouble())
        .as("%s", card)
        .isCloseTo(390, withinPercentage(2));
    assertThat(card.get("peak_memory_used_bytes").asLong()).isEqualTo(40 * GIB);
    double load = (card.get("mean_power_watts").asDouble() - IDLE_WATTS) / (2 * (390 - IDLE_WATTS));
    assertThat(card.get("mean_utilization_ratio").asDouble()).isCloseTo(load, within(0.01));
    double secondsAtHalfLoad = (load - 0.25) / 0.25 * report.get("seconds").asDouble();
    assertThat(card.get("throttled_seconds").asDouble())
        .isPositive()
        .isCloseTo(secondsAtHalfLoad, within(0.5));
    assertThat(card.at("/errors/correctable").asInt()).isEqualTo(7);
    assertThat(card.at("/errors/uncorrectable").asInt()).isEqualTo(1);
  }

  @Test
  void whatWasNotReadAllTheTimeIsGivenWithTheTimeThatItCovers() {
    set(0.5, 2);
    Measurement job = closeLater(new Measurement(zesd, folder, "--device", "ze0"));
    node.set(
        CARD,
        "load = 0.5",
        "[faults]",
        "zesMemoryGetState = UNKNOWN",
        "zesEngineGetActivity = UNKNOWN");
    zesd.awaitReading("ze0", "utilization_ratio", "failed");
    // A sample stands for up to three seconds.
    zesd.awaitUse("ze0", 3.5 * 390);
    set(0.5, 2);
    zesd.awaitUse("ze0", 390);
    JsonNode report = job.end();
    JsonNode card = report.at("/devices/0");
    assertThat(card.get("complete").asBoolean()).isTrue();
    assertThat(card.get("peak_memory_used_bytes").asLong()).as("%s", card).isEqualTo(2 * GIB);
    assertThat(card.get("mean_utilization_ratio").asDouble()).isCloseTo(0.5, within(0.02));
    assertThat(card.get("covered_seconds").asDouble())
        .isBetween(0.9, report.get("seconds").asDouble() - 3);
    assertThat(card.get("peak_power_watts").asDouble()).isCloseTo(390, withinPercentage(2));
  }

  @Test
  void errorsOutlastARestartUnlessTheCardThenCountsFewer() {
    set(0.5, 2, "ras_correctable = 2");
    zesd.awaitReading("ze0", "ras_correctable_errors", "2");
    Measurement job = closeLater(new Measurement(zesd, folder, "--device", "ze0"));
    job.awaitMark();
    set(0.5, 2, "ras_correctable = 7");
    zesd.awaitReading("ze0", "ras_correctable_errors", "7");
    zesd.kill();
    zesd.start();
    set(0.5, 2, "ras_correctable = 8");

    JsonNode card = job.end().at("/devices/0");
    assertThat(card.at("/errors/correctable").asInt()).as("%s", card).isEqualTo(6);
    assertThat(card.get("mean_utilization_ratio").asDouble()).isCloseTo(0.5, within(0.02));

    String mark = zesd.text("/v1/mark?device=ze0");
    zesd.close();
    node.set(CARD, "load = 0.5");
    zesd.start().awaitReading("ze0", "ras_correctable_errors", "0");
    set(0.5, 2, "ras_correctable = 8");
    JsonNode report = parse(zesd.curl("/v1/report", "-d", mark).output());
    assertThat(report.at("/devices/0/errors").isNull()).as("%s", report).isTrue();
  }

  @Test
  void theTextShowsPeaksAndTheMean() {
    set(0.5, 40);

    assertThat(zesd.client("run", "--device=ze0", "sleep", "1").finish().err())
        .containsPattern("ze0 .* 3\\d\\d\\.\\d W +40.0 GiB +50% +package");
  }

  @Test
  void aTraceHasOneRowForEachSampleAndDeviceAcrossARestart() throws IOException {
    set(0.5, 40);
    Path trace = folder.resolve("trace.0.csv");
    Measurement job =
        closeLater(
            new Measurement(
                zesd, folder, "--device=ze0,ze1.1", "--trace", folder + "/trace.%r.csv"));
    eventually(() -> assertThat(Files.readAllLines(trace)).hasSizeGreaterThan(6));
    zesd.close();
    Instant restarted = Instant.now();
    zesd.start().awaitWarmUp();
    JsonNode report = job.end();
    Instant end =
        Instant.parse(report.get("started_at").asText())
            .plusMillis((long) (report.get("seconds").asDouble() * 1000) - 2);

    List<String> lines = Files.readAllLines(trace);
    assertThat(lines.get(0))
        .isEqualTo(
            "time,device,bdf,power_watts,energy_joules,memory_used_bytes,utilization_ratio,frequency_hertz,temperature_celsius");
    List<String[]> rows = lines.stream().skip(1).map(line -> line.split(",", -1)).toList();
    assertThat(rows)
        .allMatch(row -> row.length == 9)
        .extracting(row -> row[1])
        .containsOnly("ze0", "ze1.1");
    List<String[]> ofCard = rows.stream().filter(row -> row[1].equals("ze0")).toList();
    assertThat(ofCard.stream().map(row -> Instant.parse(row[0])).toList())
        .isSorted()
        .doesNotHaveDuplicates()
        .anyMatch(restarted::isAfter)
        .anyMatch(end::isBefore);
    assertThat(Double.parseDouble(ofCard.get(1)[3])).isCloseTo(390, withinPercentage(2));
    assertThat(ofCard.get(1)[5]).isEqualTo(Long.toString(40 * GIB));
  }

  @Test
  void anErrorFromJustBeforeAJobIsNotItsOwn() {
    zesd.client("run", "true").output();
    node.set(CARD, "ras_uncorrectable = 1");

    JsonNode report =
        parse(zesd.client("run", "--json", "--device=ze0", "sleep", "1").finish().err());

    assertThat(report.at("/devices/0/errors/uncorrectable").asInt()).as("%s", report).isZero();
    zesd.awaitReading("ze0", "ras_uncorrectable_errors", "1");
  }
}
