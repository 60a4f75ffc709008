package org.zesd.internal.cli.energy;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.zesd.internal.client.Client;
import org.zesd.internal.client.EnergyReply;
import org.zesd.internal.client.HttpReply;
import org.zesd.internal.os.Failure;

/** Asks for energy totals, and waits for a daemon that is restarting. */
final class EnergyQueries {
  /** For a daemon that has not been heard from, and may not exist. */
  private static final Duration UNSEEN = Duration.ofSeconds(2);

  private static final Duration RESTART = Duration.ofSeconds(10);
  private static final Duration ALIVE = Duration.ofSeconds(5);
  private static final Duration NEXT_SAMPLE = Duration.ofSeconds(80);
  private static final Duration PAUSE = Duration.ofMillis(200);

  private EnergyQueries() {}

  static Supplier<String> at(Moment moment) {
    return () -> moment.onClockOf(Moment.now()).toString();
  }

  static Mark start(Client client, Supplier<String> time, Selection selection) {
    try {
      return selection.checked(Mark.ofSelected(body(ask(client, time, selection.query(), UNSEEN))));
    } catch (IOException e) {
      throw new Failure("cannot read the daemon's reply", e);
    }
  }

  /** Asks by address, since ids and masks may have come to mean other cards. */
  static Mark end(Client client, Supplier<String> time, Mark start) {
    String cards =
        start.counters().stream()
            .map(each -> each.source().card())
            .distinct()
            .collect(joining(","));
    HttpReply reply = ask(client, time, Selection.parameter("device", cards), RESTART);
    if (reply.status() == 400) {
      // One of the cards is gone. The others still count.
      reply = ask(client, time, "", RESTART);
    }
    try {
      return Mark.ofAll(body(reply));
    } catch (IOException e) {
      throw new Failure("cannot read the daemon's reply", e);
    }
  }

  private static EnergyReply body(HttpReply reply) {
    return reply.orFail().as(EnergyReply.class);
  }

  private static HttpReply ask(
      Client client, Supplier<String> time, String query, Duration firstPatience) {
    long began = System.nanoTime();
    Duration patience = firstPatience;
    while (true) {
      try {
        // A frozen daemon is found out here, well before a sample could be overdue.
        client.ask("/healthz", ALIVE);
        patience = RESTART;
        HttpReply reply = client.ask("/v1/energy?at=" + time.get() + query, NEXT_SAMPLE);
        if (reply.status() != 503 || System.nanoTime() - began > patience.toNanos()) {
          return reply;
        }
      } catch (Failure away) {
        if (System.nanoTime() - began > patience.toNanos()) {
          throw away;
        }
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }
}
