package org.zesd.internal.server.http;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;

/**
 * Lets one caller work on two threads at most. Its other requests, one a connection, wait here and
 * not in the thread pool's queue, where they would be ahead of everybody else's.
 */
final class FairQueue {
  private static final int AT_ONCE = 2;

  private final Queue<Runnable> waiting = new ArrayDeque<>();
  private int running;

  void run(Runnable request, Executor threads) {
    synchronized (this) {
      if (running == AT_ONCE) {
        waiting.add(request);
        return;
      }
      running++;
    }
    runAndPassOn(request, threads);
  }

  private void runAndPassOn(Runnable request, Executor threads) {
    try {
      request.run();
    } finally {
      passOn(threads);
    }
  }

  private synchronized void passOn(Executor threads) {
    Runnable next = waiting.poll();
    if (next == null) {
      running--;
    } else {
      threads.execute(() -> runAndPassOn(next, threads));
    }
  }
}
