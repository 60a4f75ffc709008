package org.zesd.internal.server.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.TestNodes;

class CallersTest {
  private static final String OWN_PID = Long.toString(ProcessHandle.current().pid());
  private static final String NO_PID = "999999999";

  private long now;
  private final Callers callers = new Callers(() -> now);
  private final Snapshot node = TestNodes.ofCards(1);

  private void admitOnceWarm(String pid) {
    assertThatThrownBy(() -> callers.admit(pid, node)).hasMessageContaining("first samples");
    now += Duration.ofSeconds(3).toNanos();
    callers.admit(pid, node);
  }

  @Test
  void aDaemonLastsAsLongAsACallerThatNeverAsksAgain() {
    admitOnceWarm(OWN_PID);
    now += Duration.ofDays(1).toNanos();
    assertThat(callers.haveAllGone()).isFalse();
  }

  @Test
  void itLingersAfterTheLastCallerAndThenTakesNoOther() {
    admitOnceWarm(NO_PID);
    now += Duration.ofSeconds(19).toNanos();
    assertThat(callers.haveAllGone()).isFalse();
    now += Duration.ofSeconds(1).toNanos();
    assertThat(callers.haveAllGone()).isTrue();
    assertThatThrownBy(() -> callers.admit(OWN_PID, node)).hasMessageContaining("ending");
  }

  @Test
  void withoutAGpuItEndsSoonWhoeverHasCalled() {
    assertThatThrownBy(() -> callers.admit(OWN_PID, TestNodes.ofCards(0)))
        .hasMessageContaining("--simulate");
    now += Duration.ofSeconds(2).toNanos();
    assertThat(callers.haveAllGone()).isTrue();
  }
}
