package org.zesd.internal.server.books;

import java.io.IOException;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.server.energy.Used;

/**
 * What has been booked to one job for one card or tile.
 *
 * @param joules its share of the energy
 * @param seconds its share of the time
 * @param drawnJoules what the device drew in that time, whoever pays
 * @param startSlack as in {@link Used}
 * @param crowd the most jobs that have held it at once
 * @param unsureCrowd the most that have held it at a time whose energy is not whole
 * @param isSure whether the share is whole, and not a lower bound
 * @param hasMissed whether some of the job's time was booked without it
 */
record Tally(
    double joules,
    double seconds,
    double drawnJoules,
    double startSlack,
    double endSlack,
    long untilNanos,
    int crowd,
    int unsureCrowd,
    boolean isSure,
    boolean hasMissed,
    WorkTally work) {

  static Tally startingAt(long nanos) {
    return new Tally(0, 0, 0, 0, 0, nanos, 1, 1, true, false, WorkTally.NONE);
  }

  Tally plus(
      Split.Portion portion, Used drawn, long from, long until, boolean sure, WorkTally worked) {
    return new Tally(
        joules + portion.joules(),
        seconds + portion.ofTheTime() * (double) (until - from) / 1e9,
        drawnJoules + drawn.joules(),
        seconds == 0 ? drawn.startSlack() : startSlack,
        drawn.endSlack(),
        until,
        Math.max(crowd, portion.crowd()),
        sure ? unsureCrowd : Math.max(unsureCrowd, portion.crowd()),
        isSure && sure,
        hasMissed,
        worked);
  }

  Tally missing(boolean staysSure) {
    return new Tally(
        joules,
        seconds,
        drawnJoules,
        startSlack,
        endSlack,
        untilNanos,
        crowd,
        unsureCrowd,
        isSure && staysSure,
        true,
        work);
  }

  double slack() {
    return startSlack + endSlack;
  }

  static Tally read(JsonFields json) throws IOException {
    return new Tally(
        json.requiredAmount("joules"),
        json.requiredAmount("seconds"),
        json.requiredAmount("drawn"),
        json.requiredAmount("start_slack"),
        json.requiredAmount("end_slack"),
        BooksFile.nanos(json, "until"),
        (int) json.requiredAmount("crowd"),
        (int) json.requiredAmount("unsure_crowd"),
        json.get("sure", Boolean.class),
        json.get("missed", Boolean.class),
        WorkTally.read(json));
  }

  void write(JsonWriter json) {
    json.field("joules", joules).field("seconds", seconds).field("drawn", drawnJoules);
    json.field("start_slack", startSlack).field("end_slack", endSlack);
    json.field("until", Long.toString(untilNanos)).field("crowd", crowd);
    json.field("unsure_crowd", unsureCrowd).field("sure", isSure).field("missed", hasMissed);
    work.write(json);
  }
}
