package org.zesd.internal.server.sampler;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.zesd.internal.model.TestNodes;

class ReadingHistoryTest {
  private static final long SECOND = 1_000_000_000;

  @Test
  void aDozingCardsTotalIsListedOnlyWhereItWasRead() {
    ReadingHistory history = new ReadingHistory();

    for (long second = 1; second <= 6; second++) {
      long read = second < 5 ? 1 : 5;
      history.add(TestNodes.withEnergy(second * SECOND + 1, true, read * SECOND, 40.0 * read));
    }

    assertThat(history.columns("ze0", history.span())[0])
        .containsExactly(40, NaN, NaN, NaN, 200, NaN);
  }
}
