package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** {@code zesd mark}, {@code since} and {@code sum}. */
class MarksIT extends Scenario {
  /** Version 1, as released. Every later release must open it. */
  private static final String REPORT =
      """
      {"format":"zesd-report","format_version":1,"node":"n1","started_at":"2026-12-25T10:00:00.000Z",
       "seconds":10,"energy_joules":4000,"complete":true,"reasons":[],"simulated":false,
       "resolution_seconds":1,"devices":[{"id":"ze0","bdf":"0000:6c:00.0","uuid":null,"tile":null,
       "energy_joules":4000,"mean_power_watts":400,"complete":true,"reason":null}]}
      """;

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  @Test
  void sinceGivesTheDifferenceAndNeverAWrongOneAsComplete() throws IOException {
    NodeFile node = node("aurora", "[device *]", "load = 0.5");
    Zesd zesd = simulate(node).withCore().start();
    String host = Run.of("uname", "-n").output().strip();
    String path = folder.resolve("mark.%h").toString();
    zesd.client("mark", "--output", path).env("ZE_AFFINITY_MASK", "2,3,4,5").output();
    String mark = Files.readString(folder.resolve("mark." + host));

    JsonNode report = parse(zesd.client("since", path, "--json").output());
    assertThat(report.get("node").asText()).isEqualTo(host);
    assertThat(report.get("complete").asBoolean()).isTrue();
    assertThat(report.get("energy_joules").asDouble())
        .isCloseTo(2 * 390 * report.get("seconds").asDouble(), withinPercentage(2));

    String rebooted = file("rebooted", mark.replace("\"boot_id\":\"", "\"boot_id\":\"x"));
    assertThat(zesd.client("since", rebooted).output()).contains("unknown", "rebooted");
    String swapped = file("swapped", mark.replaceFirst("\"epoch\":\"", "\"epoch\":\"x"));
    assertThat(zesd.client("since", swapped).output()).contains("at least", "Incomplete: ze1");
    String cut = file("cut", mark.substring(0, mark.length() / 2));
    assertThat(zesd.client("since", cut).finish().oneLineError(1)).contains(cut, "cut short");

    zesd.close();
    node.set("[device *]", "load = 0.5", "[device 0000:42:00.0]", "present = no");
    zesd.start();
    report = parse(zesd.client("since", path, "--json").output());
    assertThat(report.get("complete").asBoolean()).isFalse();
    assertThat(column(report.get("devices"), "complete")).containsExactly("false", "true");
    assertThat(report.at("/devices/1/mean_power_watts").asDouble())
        .isCloseTo(390, withinPercentage(1));
  }

  @Test
  void sumAddsNodesAndNoticesAMissingOne() throws IOException {
    String one = file("one", REPORT);
    String two = file("two", "\ufeff" + REPORT.replace("n1", "n2").replace("\n", "\r\n"));

    JsonNode sum = parse(Run.of(LAUNCHER, "sum", "--json", "--expect-nodes=2", one, two).output());
    assertThat(sum.get("energy_joules").asDouble()).isEqualTo(8000);
    assertThat(sum.get("complete").asBoolean()).isTrue();
    assertThat(column(sum.get("devices"), "node")).containsExactly("n1", "n2");
    assertThat(Run.of(LAUNCHER, "sum", "--expect-nodes=3", one, two).output())
        .contains("at least 8000.0 J", "Incomplete: only 2 of 3 nodes");
  }

  @Test
  void sumRefusesWhatWouldGiveAWrongTotal() throws IOException {
    String other = REPORT.replace("n1", "n2");

    assertThat(refusal(REPORT.replace("\"tile\":null", "\"tile\":1"))).contains("duplicates");
    assertThat(refusal(REPORT.replace("n1", " N1.").replace("6c", "6C"))).contains("duplicates");
    assertThat(refusal(other.replace("false", "true"))).contains("is simulated", "is real");
    assertThat(refusal(other.replace("version\":1", "version\":2"))).contains("format version 2");
    assertThat(refusal(other.replace("zesd-report", "zesd-mark"))).contains("it is a mark");
    assertThat(refusal(other.replaceFirst("4000", "5000"))).contains("not the sum");
    assertThat(refusal("{\"energy_joules\":1}")).contains("not a zesd report");
  }

  private String refusal(String second) throws IOException {
    Path output = folder.resolve("sum");
    Run sum = Run.of(LAUNCHER, "sum", "--output=" + output, file("a", REPORT), file("b", second));
    String error = sum.finish().oneLineError(1);
    assertThat(output).doesNotExist();
    return error;
  }

  @Test
  void aCardThatCannotBeReadMakesAReportIncompleteOnlyForThoseWhoCanUseIt() {
    Zesd zesd =
        simulate(node("arc", "[faults]", "zesDeviceGetProperties 0000:08:00.0 = UNKNOWN"))
            .withCore()
            .start();
    Supplier<Run> run =
        () ->
            zesd.client("run", "--json", "--", "true")
                .env("ZESD_VISIBLE", "renderD128,renderD129,renderD130");

    assertThat(parse(run.get().finish().err()).at("/reasons/0").asText())
        .contains("ze1 has no reading (lost)");
    JsonNode first = parse(run.get().env("ZE_AFFINITY_MASK", "0").finish().err());
    assertThat(first.get("complete").asBoolean()).as(first.toString()).isTrue();
    JsonNode byAddress =
        parse(
            run.get()
                .env("ZE_AFFINITY_MASK", "0")
                .env("ZE_ENABLE_PCI_ID_DEVICE_ORDER", "1")
                .finish()
                .err());
    assertThat(column(byAddress.get("devices"), "bdf")).containsExactly("0000:00:02.0");
  }

  @Test
  void noEarlierFilePassesForOneThatFailedAndJobsAreNotMixed() throws IOException {
    String mark = file("mark", "an earlier mark");
    String report = file("report", REPORT);

    zesd().client("mark", "--output", mark).finish().oneLineError(1);
    zesd().client("since", mark, "--output", report).finish().oneLineError(1);

    assertThat(Path.of(mark)).isEmptyFile();
    assertThat(
            parse(Run.of(LAUNCHER, "sum", "--json", report).output()).get("complete").asBoolean())
        .isFalse();
    String one = file("one", REPORT.replace("\"node\":\"n1\"", "\"job_id\":\"1\",\"node\":\"n1\""));
    String two = file("two", REPORT.replace("\"node\":\"n1\"", "\"job_id\":\"2\",\"node\":\"n2\""));
    assertThat(Run.of(LAUNCHER, "sum", one, two).finish().oneLineError(1))
        .contains("different jobs");
  }
}
