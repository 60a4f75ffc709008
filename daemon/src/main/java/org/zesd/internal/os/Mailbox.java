package org.zesd.internal.os;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/**
 * Hands values to work that may block, on a thread of its own. The sender never waits, and work
 * that falls behind gets only the newest values.
 */
public final class Mailbox<T> {
  private final String name;
  private final int capacity;
  private final Consumer<T> work;
  private final Deque<T> waiting = new ArrayDeque<>();
  private boolean running;

  public Mailbox(String name, int capacity, Consumer<T> work) {
    this.name = name;
    this.capacity = capacity;
    this.work = work;
  }

  public synchronized void offer(T value) {
    if (waiting.size() == capacity) {
      waiting.remove();
    }
    waiting.add(value);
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
    while (waiting.isEmpty()) {
      wait();
    }
    return waiting.remove();
  }
}
