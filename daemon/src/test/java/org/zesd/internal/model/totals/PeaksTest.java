package org.zesd.internal.model.totals;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.Random;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;

class PeaksTest {
  @RepeatedTest(20)
  void thePeakSinceAnyTimeIsRightOrAbsent(RepetitionInfo seed) {
    Random random = new Random(seed.getCurrentRepetition());
    boolean draining = seed.getCurrentRepetition() % 4 == 0;
    double[] values = new double[2000];
    Peaks peaks = Peaks.NONE;
    int answers = 0;
    for (int time = 0; time < values.length; time++) {
      values[time] = random.nextInt(100) + (draining ? 20.0 * (values.length - time) : 0);
      peaks = peaks.then(time, time, values[time]);
      int end = Math.max(0, time - random.nextInt(4));
      int start = random.nextInt(end + 1);
      OptionalDouble peak = peaks.between(start, end);
      if (peak.isPresent()) {
        assertThat(peak).isEqualTo(Arrays.stream(values, start, end + 1).max());
        answers++;
      }
      assertThat(peaks.falling()).hasSizeLessThanOrEqualTo(48);
    }
    assertThat(answers).isGreaterThan(draining ? 100 : values.length - 1);
  }
}
