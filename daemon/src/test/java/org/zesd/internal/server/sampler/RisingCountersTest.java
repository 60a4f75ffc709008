package org.zesd.internal.server.sampler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;

class RisingCountersTest {
  @ParameterizedTest
  @CsvSource({"5 7 2 3, 5 7 7 8", "5 7 0 7 8, 5 7 7 7 8"})
  void aFallIsDroppedAndADipIsNotCountedTwice(String raw, String served) {
    RisingCounters counters = new RisingCounters();

    Stream<String> values =
        Stream.of(raw.split(" ", -1))
            .map(
                value ->
                    List.of(
                        Sample.of(
                            Reading.CORRECTABLE_ERRORS, Part.CARD, Double.parseDouble(value))))
            .map(
                samples ->
                    counters.rebase(new DomainSamples(Domain.RAS, 0, samples, Reason.UNSUPPORTED)))
            .map(rebased -> JsonWriter.number(rebased.samples().get(0).number()));

    assertThat(values.collect(joining(" "))).isEqualTo(served);
  }

  @ParameterizedTest
  @CsvSource({"MEMORY_READ, 1e15", "MEMORY_WRITTEN, 5e12", "PCIE_SENT, 1e13", "PORT_SENT, 1e13"})
  void aJumpThatNoLinkCouldCarryIsNotCounted(Reading reading, double jump) {
    RisingCounters counters = new RisingCounters();
    double[] raw = {100, 200, 300 + jump, 400 + jump, 500, 600};
    double[] served = new double[raw.length];

    for (int second = 0; second < raw.length; second++) {
      List<Sample> samples =
          List.of(
              Sample.of(reading, Part.CARD, raw[second]),
              Sample.of(Reading.MEMORY_BANDWIDTH, Part.CARD, 456e9));
      DomainSamples read =
          new DomainSamples(reading.domain(), second * 1_000_000_000L, samples, Reason.UNSUPPORTED);
      served[second] = counters.rebase(read).get(reading, Part.CARD).number();
    }

    assertThat(served).containsExactly(100, 200, 200, 300, 300, 400);
  }
}
