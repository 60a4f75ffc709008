package org.zesd.internal.server.otlp;

import com.google.protobuf.CodedInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.HttpsURLConnection;
import org.zesd.internal.model.JobUse;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.SnapshotSink;
import org.zesd.internal.os.Backoff;
import org.zesd.internal.os.ClockPair;
import org.zesd.internal.os.Installation;
import org.zesd.internal.os.Text;

/**
 * Pushes the newest snapshot at each interval. A push is tried again only until the next is due,
 * and its counters are totals, so nothing queues up and a lost push loses no energy.
 */
public final class OtlpExporter implements SnapshotSink {
  private static final Set<Integer> WORTH_RETRYING = Set.of(429, 502, 503, 504);
  private static final int MAX_REPLY_BYTES = 4096;
  private static final int PARTIAL_SUCCESS_TAG = 0x0a;
  private static final int REJECTED_POINTS_TAG = 0x08;

  private final OtlpSettings settings;
  private final Function<Snapshot, List<JobUse>> uses;
  private final Instant boot = ClockPair.now().wallAt(0).truncatedTo(ChronoUnit.SECONDS);
  private final Runnable askForCurrent;
  private boolean hasAsked;
  private long dueNanos = System.nanoTime();

  private volatile List<Problem> problems = List.of();

  public OtlpExporter(
      OtlpSettings settings, Function<Snapshot, List<JobUse>> uses, Runnable askForCurrent) {
    this.askForCurrent = askForCurrent;
    this.uses = uses;
    this.settings = settings;
  }

  public List<Problem> problems() {
    return problems;
  }

  @Override
  public void accept(Snapshot snapshot) {
    if (snapshot.nanos() - dueNanos < 0) {
      return;
    }
    // A dozing card is read first, as for a scrape, and the next snapshot is pushed.
    hasAsked = !hasAsked && snapshot.devices().stream().anyMatch(device -> device.rest().dozes());
    if (hasAsked) {
      askForCurrent.run();
      return;
    }
    dueNanos = Math.max(dueNanos + settings.interval.toNanos(), snapshot.nanos());
    byte[] body = OtlpBody.of(snapshot, uses.apply(snapshot), settings.resource, boot);
    Backoff pauses = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(30));
    for (Optional<Duration> asked = push(body); asked.isPresent(); asked = push(body)) {
      double jittered =
          (double) pauses.next().toNanos() * ThreadLocalRandom.current().nextDouble(0.5, 1.5);
      long again = System.nanoTime() + Math.max(asked.get().toNanos(), (long) jittered);
      if (again - dueNanos >= 0) {
        dueNanos = Math.max(dueNanos, System.nanoTime() + asked.get().toNanos());
        break;
      }
      LockSupport.parkNanos(again - System.nanoTime());
    }
  }

  /** Returns the least time until it may be tried again, or nothing if it is not to be. */
  private Optional<Duration> push(byte[] body) {
    long deadline = System.nanoTime() + settings.timeout.toNanos();
    try {
      HttpURLConnection connection = open();
      // The connection's own limits are for each read, and there is none for a write.
      CompletableFuture<Boolean> watchdog = new CompletableFuture<>();
      var unused =
          watchdog
              .completeOnTimeout(false, settings.timeout.toMillis(), TimeUnit.MILLISECONDS)
              .thenRun(connection::disconnect);
      try {
        Optional<Duration> again = exchange(connection, body);
        if (watchdog.isDone()) {
          throw new InterruptedIOException();
        }
        return again;
      } finally {
        watchdog.complete(true);
      }
    } catch (IOException | RuntimeException e) {
      // A connection that is closed under a call can fail in any way.
      String cause =
          e instanceof UnknownHostException
              ? "no such host"
              : e instanceof IOException io ? Text.cause(io) : e.getClass().getSimpleName();
      problems = failed(System.nanoTime() - deadline >= 0 ? "it does not answer in time" : cause);
      return Optional.of(Duration.ZERO);
    }
  }

  /** The reply's text is left out, since it may repeat a header, and the status is public. */
  private Optional<Duration> exchange(HttpURLConnection connection, byte[] body)
      throws IOException {
    OutputStream plain = connection.getOutputStream();
    try (OutputStream out = settings.compresses ? new GZIPOutputStream(plain) : plain) {
      out.write(body);
    }
    int status = connection.getResponseCode();
    if (status / 100 == 2) {
      long rejected = rejectedPoints(connection.getInputStream().readNBytes(MAX_REPLY_BYTES));
      problems = rejected == 0 ? List.of() : failed("it rejected " + rejected + " points");
      return Optional.empty();
    }
    problems = failed("it answered with status " + status);
    String after = Objects.requireNonNullElse(connection.getHeaderField("Retry-After"), "");
    return Optional.of(Duration.ofSeconds(after.matches("[0-9]{1,4}") ? Long.parseLong(after) : 0))
        .filter(any -> WORTH_RETRYING.contains(status));
  }

  /** That is the first field of the reply's first field, if it has one. */
  private static long rejectedPoints(byte[] reply) throws IOException {
    CodedInputStream in = CodedInputStream.newInstance(reply);
    boolean isPartial = reply.length > 0 && reply[0] == PARTIAL_SUCCESS_TAG;
    if (!isPartial || in.readTag() == 0 || in.readRawVarint32() == 0) {
      return 0;
    }
    return in.readTag() == REJECTED_POINTS_TAG ? in.readInt64() : 0;
  }

  private HttpURLConnection open() throws IOException {
    HttpURLConnection connection = (HttpURLConnection) settings.url.toURL().openConnection();
    if (settings.tls != null && connection instanceof HttpsURLConnection secure) {
      secure.setSSLSocketFactory(settings.tls.getSocketFactory());
    }
    connection.setConnectTimeout((int) settings.timeout.toMillis());
    connection.setReadTimeout((int) settings.timeout.toMillis());
    // A redirect would take the headers to another host.
    connection.setInstanceFollowRedirects(false);
    connection.setDoOutput(true);
    connection.setRequestProperty("User-Agent", "zesd/" + Installation.version());
    settings.headers.forEach(connection::setRequestProperty);
    connection.setRequestProperty("Content-Type", "application/x-protobuf");
    if (settings.compresses) {
      connection.setRequestProperty("Content-Encoding", "gzip");
    }
    return connection;
  }

  private List<Problem> failed(String why) {
    String detail = "cannot push to " + settings.url.getAuthority() + ": " + Text.printable(why);
    return List.of(Problem.of(ProblemCode.OTLP_FAILED, detail));
  }
}
