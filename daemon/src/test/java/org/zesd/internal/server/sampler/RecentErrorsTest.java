package org.zesd.internal.server.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.zesd.internal.model.Health;
import org.zesd.internal.model.HealthReason;
import org.zesd.internal.model.readings.DeviceReadings;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.server.energy.CardTotals;

class RecentErrorsTest {
  private static final long MINUTE = Duration.ofMinutes(1).toNanos();

  private final RecentErrors errors = new RecentErrors();
  private final CardTotals totals = new CardTotals("epoch");

  private List<HealthReason> reasonsAt(long minute, double count) {
    DomainSamples read =
        new DomainSamples(
            Domain.RAS,
            minute * MINUTE,
            List.of(
                Sample.of(Reading.UNCORRECTABLE_ERRORS, Part.CARD, count),
                Sample.of(Reading.CORRECTABLE_ERRORS, Part.CARD, 101 * count)),
            Reason.UNSUPPORTED);
    errors.learn(read, totals);
    DeviceReadings readings = new DeviceReadings(List.of(errors.addTo(read, totals, read.nanos())));
    return Health.of(true, false, false, readings).reasons();
  }

  @Test
  void newErrorsCountForAnHour() {
    assertThat(reasonsAt(1, 7)).isEmpty();
    assertThat(reasonsAt(2, 8))
        .containsExactly(HealthReason.UNCORRECTABLE_ERRORS, HealthReason.CORRECTABLE_ERRORS);
    assertThat(reasonsAt(62, 8)).hasSize(2);
    assertThat(reasonsAt(63, 8)).isEmpty();
  }
}
