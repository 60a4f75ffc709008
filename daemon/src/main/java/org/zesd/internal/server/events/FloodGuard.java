package org.zesd.internal.server.events;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a flapping fault from pushing everything else out of the log. Each subject may have a few
 * events in a row, and then one now and then: its latest, with the number that were left out.
 */
final class FloodGuard {
  private static final int BURST = 6;
  private static final long PAUSE_NANOS = Duration.ofMinutes(10).toNanos();

  private static final class Subject {
    /** The states of this burst. One that is not among them is news, and always passes. */
    final Set<String> states = new HashSet<>();

    /** Each event moves this on by one pause. */
    long busyUntil;

    /** The log must not end in good news while the subject is bad. */
    boolean looksWell;

    long omitted;
    @Nullable Event held;

    Subject(long now) {
      busyUntil = now;
    }

    boolean hasRoom(long now) {
      return busyUntil - now <= (BURST - 1) * PAUSE_NANOS;
    }

    Event release(Event event, long now) {
      Event passed = event.logged(0, omitted);
      busyUntil += hasRoom(now) ? PAUSE_NANOS : 0;
      looksWell = isGoodNews(event);
      omitted = 0;
      held = null;
      return passed;
    }
  }

  private final Map<String, Subject> subjects = new LinkedHashMap<>();

  List<Event> pass(List<Changes.Change> changes, long now) {
    List<Event> passed = new ArrayList<>();
    subjects.values().removeIf(subject -> subject.held == null && subject.busyUntil - now <= 0);
    for (Changes.Change change : changes) {
      Subject subject = subjects.computeIfAbsent(change.subject(), key -> new Subject(now));
      subject.omitted += subject.held == null ? 0 : 1;
      subject.held = change.event();
      if (subject.states.add(change.state())
          || subject.hasRoom(now)
          || (subject.looksWell && !isGoodNews(change.event()))) {
        passed.add(subject.release(change.event(), now));
      }
    }
    for (Subject subject : subjects.values()) {
      if (subject.held != null && subject.hasRoom(now)) {
        passed.add(subject.release(subject.held, now));
      }
    }
    return passed;
  }

  private static boolean isGoodNews(Event event) {
    return event.severity().equals("info");
  }
}
