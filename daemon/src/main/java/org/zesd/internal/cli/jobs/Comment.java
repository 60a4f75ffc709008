package org.zesd.internal.cli.jobs;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The comment that stores a summary, beside whatever others have written. */
record Comment(String field, String text) {
  /** Its reader decodes all that follows, and it takes an empty comment for one to fill in. */
  private static final String JOBSTATS = "JS1:";

  /** sacctmgr changes quotes and backslashes, and Java's arguments may not hold more than ASCII. */
  private static final Pattern SURVIVES = Pattern.compile("[ -~&&[^\"'`\\\\]]*");

  /** JSON, XML, or a tool's tag before its data. */
  private static final Pattern OF_A_PROGRAM = Pattern.compile("[{\\[<].*|\\w+:\\S.*");

  static boolean isOfJobstats(SlurmJob job) {
    return job.adminComment().startsWith(JOBSTATS);
  }

  /** Empty if both of the job's comments would be spoilt. */
  static Optional<Comment> of(SlurmJob job, Summary summary, boolean siteHasJobstats) {
    Optional<Comment> system = beside("SystemComment", job.systemComment(), summary);
    return Summary.in(job.systemComment()).isPresent()
            || (siteHasJobstats && job.adminComment().isEmpty())
        ? system
        : beside("AdminComment", job.adminComment(), summary).or(() -> system);
  }

  private static Optional<Comment> beside(String field, String old, Summary summary) {
    Matcher ours = Summary.IN_A_COMMENT.matcher(old);
    boolean hasOurs = ours.find();
    String text =
        hasOurs
            ? ours.replaceFirst(summary.toComment())
            : (old.isEmpty() ? "" : old + " ") + summary.toComment();
    boolean isSafe =
        SURVIVES.matcher(old).matches() && (hasOurs || !OF_A_PROGRAM.matcher(old).matches());
    return isSafe ? Optional.of(new Comment(field, text)) : Optional.empty();
  }

  boolean isStoredIn(SlurmJob job) {
    return text.equals(job.adminComment()) || text.equals(job.systemComment());
  }
}
