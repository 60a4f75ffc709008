package org.zesd.internal.server.events;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.zesd.internal.model.TestNodes;
import org.zesd.internal.os.DataFolder;
import org.zesd.internal.os.RunFolder;

/** What a daemon says of the end of the one before it. */
class EventLogTest {
  private static final String STARTED = "zesd started with 0 devices";

  @TempDir Path folder;
  private RunFolder run;

  @BeforeEach
  void claim() {
    run = RunFolder.claim(folder.resolve("run"), null);
  }

  @AfterEach
  void release() throws IOException {
    run.close();
  }

  private EventLog unstarted() {
    return new EventLog(new DataFolder(run.path(), run));
  }

  private EventLog startAt(Instant time) {
    EventLog log = unstarted();
    log.accept(TestNodes.of(time.toEpochMilli() * 1_000_000, List.of()));
    return log;
  }

  private List<String> afterAnotherStart() {
    return startAt(Instant.now()).all().stream().map(Event::detail).toList();
  }

  @Test
  void anOrderlyStopIsNoWarning() {
    startAt(Instant.now()).close();
    assertThat(afterAnotherStart()).containsExactly(STARTED, "zesd stopped", STARTED);
  }

  @Test
  void aKillIsToldOfThoughAStartHasFailedSince() {
    startAt(Instant.now());
    unstarted().close();
    assertThat(afterAnotherStart())
        .containsExactly(STARTED, "zesd had been killed, or had crashed", STARTED);
  }

  @Test
  void aNodeThatWentDownIsToldOf() {
    startAt(Instant.EPOCH);
    assertThat(afterAnotherStart().get(1)).startsWith("zesd was not stopped before this boot");
  }

  @Test
  void aReleaseThatNotedNoStopHasNotCrashed() throws IOException {
    startAt(Instant.now());
    Files.write(run.resolve("events"), Files.readAllLines(run.resolve("events")).subList(1, 2));
    assertThat(afterAnotherStart()).containsExactly(STARTED, STARTED);
  }
}
