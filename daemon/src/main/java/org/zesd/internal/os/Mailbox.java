package org.zesd.internal.os;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands values to work that may block, on a thread of its own. The sender never waits, and work
 * that falls behind gets only the newest value.
 */
public final class Mailbox<T> {
  private final String name;
  private final Consumer<T> work;
  private @Nullable T next;
  private boolean running;

  public Mailbox(String name, Consumer<T> work) {
    this.name = name;
    this.work = work;
  }

  public synchronized void offer(T value) {
    next = value;
    notifyAll();
    if (!running) {
      running = true;
      Threads.start(name, this::run);
    }
  }

  private void run() {
    try {
      while (true) {
        work.accept(take());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized T take() throws InterruptedException {
    while (next == null) {
      wait();
    }
    T value = next;
    next = null;
    return value;
  }
}
