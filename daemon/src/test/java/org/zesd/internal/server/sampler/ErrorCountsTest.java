package org.zesd.internal.server.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;

class ErrorCountsTest {
  private final ErrorCounts counts = new ErrorCounts();

  /** The uncorrectable total after a read of these categories, or why there is none. */
  private Object read(boolean whole, Map<String, Integer> categories) {
    List<Sample> raw =
        new ArrayList<>(List.of(Sample.of(Reading.RAS_SET_WHOLE, part(""), whole ? 1 : 0)));
    categories.forEach((name, count) -> raw.add(Sample.of(Reading.RAS_ERRORS, part(name), count)));
    Sample total =
        counts
            .total(new DomainSamples(Domain.RAS, 0, raw, Reason.UNSUPPORTED), 0)
            .get(Reading.UNCORRECTABLE_ERRORS, Part.CARD);
    return total.isPresent() ? (Object) (int) total.number() : total.reason();
  }

  private static Part part(String category) {
    return new Part(Part.NO_TILE, List.of("uncorrectable", category));
  }

  @Test
  void aCountThatDipsForLongReturnsAsNothingNew() {
    assertThat(read(true, Map.of("non_compute", 5))).isEqualTo(5);
    for (int i = 0; i < 100; i++) {
      assertThat(read(true, Map.of("non_compute", 0))).isEqualTo(5);
    }
    assertThat(read(true, Map.of("non_compute", 5))).isEqualTo(5);
    assertThat(read(true, Map.of("non_compute", 6))).isEqualTo(6);
  }

  @Test
  void theFirstTotalWaitsForASourceThatIsBusy() {
    assertThat(read(false, Map.of("cache", 1))).isEqualTo(Reason.FAILED);
    assertThat(read(true, Map.of("cache", 1, "memory", 5))).isEqualTo(6);
  }

  @Test
  void aSourceThatComesLateAddsOnlyItsNewErrors() {
    read(false, Map.of("cache", 1));
    read(false, Map.of("cache", 1));
    assertThat(read(false, Map.of("cache", 1))).isEqualTo(1);
    assertThat(read(true, Map.of("cache", 1, "memory", 5))).isEqualTo(1);
    assertThat(read(true, Map.of("cache", 1, "memory", 6))).isEqualTo(2);
  }

  @Test
  void memoryErrorsUnderTheOlderCallOutlastABindingAndCountOnce() {
    assertThat(read(true, Map.of("non_compute", 5))).isEqualTo(5);
    counts.rebound();
    assertThat(read(true, Map.of("non_compute", 5))).isEqualTo(5);
    assertThat(read(true, Map.of("non_compute", 6))).isEqualTo(6);
  }

  @Test
  void errorsAfterTheKernelDriverIsBoundAgainAreNew() {
    assertThat(read(true, Map.of("cache", 3, "memory", 5))).isEqualTo(8);
    counts.rebound();
    assertThat(read(true, Map.of("cache", 1, "memory", 5))).isEqualTo(9);
  }
}
