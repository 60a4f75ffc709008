package org.zesd.internal.server.books;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonFields;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Job;

/** What the books know of one run of a job until its line is written. */
final class JobRecord {
  /** What is known of its end. */
  enum Ending {
    NONE,
    /** It ended at {@code endNanos}. */
    SEEN,
    /** It ended between {@code confirmedNanos} and then. */
    UNSEEN,
    /** It ended at any time before then, though it was listed on. */
    OVERSTAYED
  }

  final String id;
  final String run;
  final Job.Kind kind;
  final Job.Owner owner;
  final long startNanos;
  final String startedAt;
  final List<Holder> holders = new ArrayList<>();

  /** Why its bill cannot be complete, as its source last said. */
  List<String> faults = List.of();

  /** The devices that it was not given, and that one of its processes has used. */
  final Set<String> strayedTo = new TreeSet<>();

  /** Its source listed it as running at this time. */
  long confirmedNanos;

  @Nullable Long endNanos;
  Ending ending = Ending.NONE;
  OptionalDouble resolutionSeconds = OptionalDouble.empty();

  /** Whether its holders keep their totals at the start, for which there may be no room. */
  boolean hasMarks = true;

  /** Whether an earlier release took those totals, before there were books. */
  boolean isInherited;

  // Not stored.
  @Nullable Job lastListed;
  long firstListingWithout;

  JobRecord(
      String id, String run, Job.Kind kind, Job.Owner owner, long startNanos, String startedAt) {
    this.id = id;
    this.run = run;
    this.kind = kind;
    this.owner = owner;
    this.startNanos = startNanos;
    this.startedAt = startedAt;
    this.confirmedNanos = startNanos;
  }

  String key() {
    return Job.key(id, run);
  }

  /** Nothing can be booked to it after this. */
  long knownUntil() {
    return endNanos != null && ending != Ending.UNSEEN ? endNanos : confirmedNanos;
  }

  void end(Ending how, long nanos, List<String> moreFaults) {
    ending = how;
    endNanos = Math.max(startNanos, nanos);
    faults = Stream.concat(moreFaults.stream(), faults.stream()).toList();
  }

  static JobRecord read(JsonFields json) throws IOException {
    OptionalDouble uid = json.amount("uid");
    JobRecord job =
        new JobRecord(
            json.get("id", String.class),
            json.get("run", String.class),
            BooksFile.constant(json, "kind", Job.Kind.values()),
            new Job.Owner(
                uid.isPresent() ? Long.valueOf((long) uid.getAsDouble()) : null,
                json.textOrNull("user"),
                json.textOrNull("account"),
                json.textOrNull("partition"),
                json.textOrNull("leader"),
                null),
            BooksFile.nanos(json, "start"),
            json.get("started_at", String.class));
    job.faults = json.list("faults", String.class);
    job.confirmedNanos = BooksFile.nanos(json, "confirmed");
    job.ending = BooksFile.constant(json, "ending", Ending.values());
    job.endNanos = job.ending == Ending.NONE ? null : BooksFile.nanos(json, "end");
    job.resolutionSeconds = json.amount("resolution_seconds");
    job.strayedTo.addAll(json.list("strayed_to", String.class));
    job.hasMarks = json.get("has_marks", Boolean.class);
    job.isInherited = json.get("inherited", Boolean.class);
    for (JsonFields holder : json.list("devices", JsonFields.class)) {
      job.holders.add(Holder.read(job, holder));
    }
    return job;
  }

  void write(JsonWriter json) {
    json.field("id", id).field("run", run).field("kind", kind).field("uid", owner.uid());
    json.field("user", owner.user()).field("account", owner.account());
    json.field("partition", owner.partition())
        .field("leader", owner.leader())
        .field("faults", faults);
    json.field("start", Long.toString(startNanos)).field("started_at", startedAt);
    json.field("confirmed", Long.toString(confirmedNanos)).field("ending", ending);
    json.field("end", endNanos == null ? null : endNanos.toString());
    json.field("resolution_seconds", resolutionSeconds).field("strayed_to", strayedTo);
    json.field("has_marks", hasMarks).field("inherited", isInherited);
    json.objects("devices", holders, holder -> holder.write(json));
  }
}
