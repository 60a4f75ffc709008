package org.zesd.internal.server.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.SnapshotSink;

@Timeout(30)
class PublishedTest {
  private final Published published = new Published(Duration.ofSeconds(1));

  @Test
  void aSinkThatThrowsOrBlocksCostsNoOtherAndIsToldAgain() throws InterruptedException {
    BlockingQueue<String> told = new LinkedBlockingQueue<>();
    Semaphore never = new Semaphore(0);
    published.addSink("blocks", snapshot -> never.acquireUninterruptibly());
    published.addSink(
        "throws",
        snapshot -> {
          told.add(Thread.currentThread().getName());
          throw new StackOverflowError("on purpose");
        });
    published.addSink("sound", snapshot -> told.add(Thread.currentThread().getName()));

    for (int tick = 0; tick < 3; tick++) {
      published.publish(Snapshot.starting());
      assertThat(List.of(told.take(), told.take())).containsExactlyInAnyOrder("throws", "sound");
    }
  }

  @Test
  void aSinkThatFallsBehindGetsTheNewestOfItsBacklog() throws InterruptedException {
    BlockingQueue<Snapshot> told = new LinkedBlockingQueue<>();
    Semaphore mayGoOn = new Semaphore(0);
    published.addSink(
        "slow",
        new SnapshotSink() {
          @Override
          public void accept(Snapshot snapshot) {
            told.add(snapshot);
            mayGoOn.acquireUninterruptibly();
          }

          @Override
          public int backlog() {
            return 2;
          }
        });
    published.publish(Snapshot.starting());
    told.take();

    List<Snapshot> missed = Stream.generate(Snapshot::starting).limit(5).toList();
    missed.forEach(published::publish);
    mayGoOn.release(5);

    assertThat(told.take()).isSameAs(missed.get(3));
    assertThat(told.take()).isSameAs(missed.get(4));
  }
}
