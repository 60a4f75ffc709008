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
}
