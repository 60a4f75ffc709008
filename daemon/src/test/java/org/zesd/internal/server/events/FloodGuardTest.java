package org.zesd.internal.server.events;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FloodGuardTest {
  private static final long SECOND = 1_000_000_000;

  private final FloodGuard guard = new FloodGuard();

  private List<Event> become(String state, long second) {
    String severity = state.equals("ok") ? "info" : "warning";
    Event event = new Event(0, Instant.EPOCH, "health", severity, "ze0", state, List.of(), 0);
    return guard.pass(List.of(new Changes.Change(event, "ze0", state)), second * SECOND);
  }

  @Test
  void anHourOfFlappingGivesAFewEventsThatCountTheRestAndEndInTheLastState() {
    List<Event> logged = new ArrayList<>();
    for (int second = 0; second < 3600; second++) {
      logged.addAll(become(second % 2 == 0 ? "hot" : "ok", second));
    }
    logged.addAll(guard.pass(List.of(), 3600 * SECOND));

    assertThat(logged).hasSizeLessThan(20).last().extracting(Event::detail).isEqualTo("ok");
    assertThat(logged.stream().mapToLong(event -> 1 + event.omitted()).sum()).isEqualTo(3600);
  }

  @Test
  void neitherANewStateNorBadNewsAfterGoodIsHeldBack() {
    List<Event> logged = new ArrayList<>();
    for (int second = 0; second < 20; second++) {
      logged.addAll(become(second % 2 == 0 ? "hot" : "ok", second));
    }

    assertThat(logged).last().extracting(Event::detail).isEqualTo("hot");
    assertThat(become("hot", 20)).isEmpty();
    assertThat(become("overheated", 21)).map(Event::detail).containsExactly("overheated");
  }
}
