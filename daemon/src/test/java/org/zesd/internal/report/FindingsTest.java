package org.zesd.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingsTest {
  private static List<String> findings(String more, String... devices) throws IOException {
    String rows =
        IntStream.range(0, devices.length)
            .mapToObj(card -> "{'id':'ze" + card + "','energy_joules':1," + devices[card] + "}")
            .collect(joining(","));
    String json =
        "{'format':'zesd-report','format_version':1,'node':'n','seconds':100,'complete':true,'reasons':[],'simulated':false,"
            + more
            + "'energy_joules':"
            + devices.length
            + ",'devices':["
            + rows
            + "]}";
    Findings findings = new Findings();
    findings.add("", Report.parse(json.replace('\'', '"').getBytes(UTF_8)));
    return findings.lines().toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "'mean_utilization_ratio':0.5,'throttled_seconds':4,'errors':{'correctable':9} |",
        "'mean_utilization_ratio':0,'covered_seconds':50 |",
        "'mean_utilization_ratio':0.009,'throttled_seconds':100 | The GPU was under 1% busy",
        "'throttled_seconds':50 | ze0 was throttled for 50% of the time",
        "'throttled_seconds':50,'throttled_by_heat_seconds':50,'throttled_frequency_hertz':9e8 | ze0 was throttled by heat for 50% of the time, at a mean of 900 MHz",
        "'throttled_seconds':50,'throttled_by_heat_seconds':20 | ze0 was throttled by power and heat for 50% of the time",
        "'errors':{'engine_resets':1} | ze0 had 1 engine reset, so work may have been lost"
      })
  void aDeviceGetsALineOnlyForWhatMattersAndIsKnown(String device, String line) throws IOException {
    assertThat(findings("'exit_code':0,", device)).isEqualTo(Stream.ofNullable(line).toList());
  }

  @Test
  void aCommandsNameStaysText() throws IOException {
    assertThat(findings("'command':'a\\nb','exit_code':3,", "'tile':null"))
        .containsExactly("a?b failed, with exit code 3");
  }

  @Test
  void eachCauseIsNamedOnce() {
    Causes causes = new Causes();
    IntStream.range(0, 5)
        .forEach(
            node ->
                causes.add(
                    "n" + node, List.of("ze0 is gone", "the node has rebooted", "ze1.1 is gone")));
    assertThat(causes.lines())
        .containsExactly(
            "n0, n1, n2 and 2 more: each of ze0, ze1.1 is gone",
            "n0, n1, n2 and 2 more: the node has rebooted");
  }
}
