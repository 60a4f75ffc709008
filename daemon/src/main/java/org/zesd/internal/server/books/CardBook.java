package org.zesd.internal.server.books;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.report.MarkedTotal;

/**
 * One card's energy, booked from one time to the next. Each time is booked once, to the jobs that
 * held the card then, so no joule has two payers.
 */
final class CardBook {
  /** A source that is silent for longer no longer holds up the jobs of another. */
  private static final long PATIENCE_NANOS = Duration.ofMinutes(1).toNanos();

  /** A prolog takes the time a moment before its file appears. */
  static final long LATE_NOTICE_NANOS = Duration.ofSeconds(1).toNanos();

  private static final long YOUNG_NANOS = Duration.ofSeconds(10).toNanos();

  final String card;
  final List<Holder> holders = new ArrayList<>();

  /** When the books were opened. Whether the energy before that has been billed is not known. */
  private final long openedNanos;

  private long bookedNanos;
  private List<MarkedTotal> totals = List.of();

  CardBook(String card, long openedNanos) {
    this.card = card;
    this.openedNanos = openedNanos;
  }

  long bookedNanos() {
    return bookedNanos;
  }

  /** Books up to each start and end that has been sampled. Returns whether there was one. */
  boolean bookChanges(Meters meters) {
    long before = bookedNanos;
    long horizon = horizon(meters);
    for (long next = nextChange(bookedNanos);
        next <= horizon && meters.hasSampled(card, next);
        next = nextChange(next)) {
      book(meters, next);
    }
    return bookedNanos != before;
  }

  /** Books up to a real sample, at which nothing is inferred, so that a power cut loses little. */
  void bookToASample(Meters meters, long margin) {
    meters.lastSample(card, Math.min(horizon(meters) - margin, nextChange(bookedNanos))).stream()
        .filter(sample -> sample > bookedNanos && !holdersAt(bookedNanos).isEmpty())
        .forEach(sample -> book(meters, sample));
  }

  /** For when every holder has ended, and no more samples can come. */
  void bookTheRest(Meters meters) {
    for (long next = nextChange(bookedNanos); next < Long.MAX_VALUE; next = nextChange(next)) {
      book(meters, next);
    }
  }

  /** What a holder's tally would be if all went on as it is until then. */
  Tally preview(Meters meters, Holder holder, long until) {
    Tally tally = holder.tally;
    List<MarkedTotal> then = totals;
    for (long from = bookedNanos; from < until; ) {
      long next = Math.min(until, nextChange(from));
      Stretch stretch = stretch(meters, from, then, next);
      tally = holder.holdsAt(from) ? stretch.addTo(tally, holder, true) : tally;
      then = stretch.totalsAtEnd;
      from = next;
    }
    return tally;
  }

  /** Up to when it is known who held the card. */
  private long horizon(Meters meters) {
    if (holders.isEmpty() || meters.awaits(card)) {
      return 0;
    }
    long allKnown = meters.listedNanos(Job.Origin.FOLDER);
    long anyKnown = 0;
    for (Holder holder : holders) {
      anyKnown =
          Math.max(
              anyKnown, Objects.requireNonNullElse(holder.job.endNanos, holder.job.confirmedNanos));
      allKnown =
          holder.job.endNanos == null ? Math.min(allKnown, holder.job.confirmedNanos) : allKnown;
    }
    return meters.isStarting()
        ? allKnown
        : Math.max(allKnown, Math.min(anyKnown, meters.snapshot.nanos() - PATIENCE_NANOS));
  }

  private long nextChange(long after) {
    long next = openedNanos > after && !holders.isEmpty() ? openedNanos : Long.MAX_VALUE;
    for (Holder holder : holders) {
      Long end = holder.job.endNanos;
      next = holder.fromNanos > after ? Math.min(next, holder.fromNanos) : next;
      if (end != null && end > after) {
        next = Math.min(next, holder.job.knownUntil() > after ? holder.job.knownUntil() : end);
      }
    }
    return next;
  }

  private List<Holder> holdersAt(long nanos) {
    return holders.stream().filter(holder -> holder.holdsAt(nanos)).toList();
  }

  private Stretch stretch(Meters meters, long from, List<MarkedTotal> then, long until) {
    return new Stretch(meters, card, holdersAt(from), from, then, until, from >= openedNanos);
  }

  private void book(Meters meters, long until) {
    Stretch stretch = stretch(meters, bookedNanos, totals, until);
    boolean areAllThere =
        stretch.holders.stream().allMatch(holder -> holder.job.knownUntil() >= until);
    for (Holder holder : stretch.holders) {
      if (holder.job.knownUntil() >= until) {
        holder.whileAtWork = stretch.showsAtWork(holder) ? holder.tally : holder.whileAtWork;
        holder.tally = stretch.addTo(holder.tally, holder, areAllThere);
      } else if (holder.job.endNanos == null) {
        holder.tally = holder.tally.missing(false);
      }
    }
    bookedNanos = until;
    totals = stretch.totalsAtEnd;
  }

  static CardBook read(JsonFields json, long openedNanos) throws IOException {
    CardBook book = new CardBook(json.get("card", String.class), openedNanos);
    book.bookedNanos = BooksFile.nanos(json, "booked");
    List<MarkedTotal> totals = new ArrayList<>();
    for (JsonFields total : json.list("totals", JsonFields.class)) {
      totals.add(MarkedTotal.read(total));
    }
    book.totals = totals;
    return book;
  }

  void write(JsonWriter json) {
    json.field("card", card).field("booked", Long.toString(bookedNanos));
    json.objects("totals", totals, total -> total.write(json));
  }

  /** The time between its last two samples, as its holders of now would share it. */
  Stretch lastMoment(Meters meters) {
    long now = meters.snapshot.nanos();
    long until = meters.lastSample(card, now).orElse(now);
    long from = meters.lastSample(card, until - 1).orElse(until - LATE_NOTICE_NANOS);
    boolean isFresh =
        meters.partsOf(card).stream()
            .limit(1)
            .anyMatch(whole -> whole.get(Reading.POWER_DRAW).isPresent());
    return new Stretch(
        meters,
        card,
        holders.stream().filter(holder -> holder.job.endNanos == null).toList(),
        from,
        List.of(),
        until,
        isFresh);
  }

  /** Whether it is shared with a job that is so young that its work is not known yet. */
  boolean wantsProcesses(long now) {
    return holders.size() > 1
        && holders.stream().anyMatch(holder -> now - holder.fromNanos < YOUNG_NANOS);
  }
}
