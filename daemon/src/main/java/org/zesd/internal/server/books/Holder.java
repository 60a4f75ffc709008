package org.zesd.internal.server.books;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.report.MarkedTotal;
import org.zesd.internal.report.Source;

/** One job's hold on one card or tile. */
final class Holder {
  final JobRecord job;
  final Source source;

  /** The card that pays: its own, or for an SR-IOV function the one that it is of. */
  final String card;

  /** The job's start, or later if the card had been booked beyond that before the job was known. */
  final long fromNanos;

  /** An integrated GPU has no counter, and costs no GPU-hours. */
  final boolean needsNoCounter;

  /**
   * The device's totals at the job's start. Null until they are sampled, or if there is no room.
   */
  @Nullable MarkedTotal first;

  Tally tally;

  /**
   * The tally when the device last showed that the job was at work, in case it never says its end.
   */
  Tally whileAtWork;

  Holder(JobRecord job, Source source, String card, long fromNanos, boolean needsNoCounter) {
    this.card = card;
    this.job = job;
    this.source = source;
    this.fromNanos = fromNanos;
    this.needsNoCounter = needsNoCounter;
    this.tally = Tally.startingAt(fromNanos);
    this.whileAtWork = tally;
  }

  boolean isVirtual() {
    return !card.equals(source.card());
  }

  boolean holdsAt(long nanos) {
    return fromNanos <= nanos && (job.endNanos == null || nanos < job.endNanos);
  }

  static Holder read(JobRecord job, JsonFields json) throws IOException {
    Holder holder =
        new Holder(
            job,
            Source.read(json),
            json.get("card", String.class),
            BooksFile.nanos(json, "from"),
            json.get("needs_no_counter", Boolean.class));
    JsonFields first = json.find("first", JsonFields.class).orElse(null);
    holder.first = first == null ? null : MarkedTotal.read(first);
    holder.tally = Tally.read(json.get("tally", JsonFields.class));
    holder.whileAtWork = Tally.read(json.get("while_at_work", JsonFields.class));
    return holder;
  }

  void write(JsonWriter json) {
    source.write(json);
    json.field("card", card);
    json.field("from", Long.toString(fromNanos)).field("needs_no_counter", needsNoCounter);
    json.objectOrNull("first", Optional.ofNullable(first), total -> total.write(json));
    json.object("tally", tally::write).object("while_at_work", whileAtWork::write);
  }
}
