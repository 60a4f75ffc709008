package org.zesd.internal.server.jobs;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Job;
import org.zesd.internal.os.Clock;
import org.zesd.internal.os.Mailbox;

/** The newest answer of one job source, which is asked anew at each tick. */
public final class JobWatch {
  private static final Logger LOG = LoggerFactory.getLogger(JobWatch.class);
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

  /** How long a snapshot waits for a source that answered the time before. */
  private static final long GRACE_MILLIS = 100;

  private record Question(List<DeviceSnapshot> devices, CountDownLatch answered) {}

  private final JobSource source;
  private final Clock clock;
  private final Mailbox<Question> questions = new Mailbox<>("job-source", 1, this::read);
  private CountDownLatch answered = new CountDownLatch(0);
  private volatile JobSource.Holdings newest = JobSource.Holdings.NONE;
  private volatile @Nullable Long overdueAt;

  public JobWatch(JobSource source, Clock clock) {
    this.source = source;
    this.clock = clock;
  }

  public Job.Origin origin() {
    return source.origin();
  }

  /** Returns at once. */
  public void ask(List<DeviceSnapshot> devices) {
    answered = new CountDownLatch(overdueAt == null ? 1 : 0);
    questions.offer(new Question(devices, answered));
  }

  private void read(Question question) {
    overdueAt = clock.after(LONGEST_WAIT);
    try {
      newest = source.read(question.devices());
    } catch (RuntimeException e) {
      if (!newest.equals(silent())) {
        LOG.error("a fault in a source of jobs", e);
      }
      newest = silent();
    }
    overdueAt = null;
    question.answered().countDown();
  }

  /** The jobs of a source that has fallen silent may have ended, so they are withdrawn. */
  public JobSource.Holdings newest() throws InterruptedException {
    var unused = answered.await(GRACE_MILLIS, TimeUnit.MILLISECONDS);
    Long deadline = overdueAt;
    return deadline != null && clock.hasReached(deadline) ? silent() : newest;
  }

  private JobSource.Holdings silent() {
    return new JobSource.Holdings(List.of(), 0, List.of(source.silence()));
  }
}
