package org.zesd.internal.server.jobs;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.os.Clock;
import org.zesd.internal.os.Mailbox;

/** The newest answer of one job source, which is asked anew at each tick. */
public final class JobWatch {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final JobSource source;
  private final Clock clock;
  private final Mailbox<List<DeviceSnapshot>> requests = new Mailbox<>("jobs", this::read);
  private volatile JobSource.Holdings newest = JobSource.Holdings.NONE;
  private volatile @Nullable Long overdueAt;

  public JobWatch(JobSource source, Clock clock) {
    this.source = source;
    this.clock = clock;
  }

  /** Returns at once. */
  public void ask(List<DeviceSnapshot> devices) {
    requests.offer(devices);
  }

  private void read(List<DeviceSnapshot> devices) {
    overdueAt = clock.after(PATIENCE);
    newest = source.read(devices);
    overdueAt = null;
  }

  /** The jobs of a source that has fallen silent may have ended, so they are withdrawn. */
  public JobSource.Holdings newest() {
    Long deadline = overdueAt;
    return deadline != null && clock.hasReached(deadline)
        ? new JobSource.Holdings(List.of(), List.of(source.silence()))
        : newest;
  }
}
