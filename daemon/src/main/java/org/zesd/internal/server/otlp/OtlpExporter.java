package org.zesd.internal.server.otlp;

import java.io.IOException;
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
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.HttpsURLConnection;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.os.Backoff;
import org.zesd.internal.os.ClockPair;
import org.zesd.internal.os.Installation;
import org.zesd.internal.os.Text;
import org.zesd.internal.server.sampler.SnapshotSink;

/**
 * Pushes the newest snapshot at each interval. A push is tried again only until the next is due,
 * and its counters are totals, so nothing queues up and a lost push loses no energy.
 */
public final class OtlpExporter implements SnapshotSink {
  private static final Set<Integer> WORTH_RETRYING = Set.of(429, 502, 503, 504);

  private final OtlpSettings settings;
  private final Instant boot = ClockPair.now().wallAt(0).truncatedTo(ChronoUnit.SECONDS);
  private volatile long dueNanos = System.nanoTime();
  private volatile boolean isSending;
  private volatile List<Problem> problems = List.of();

  public OtlpExporter(OtlpSettings settings) {
    this.settings = settings;
  }

  public List<Problem> problems() {
    return problems;
  }

  @Override
  public boolean wants(Snapshot snapshot) {
    if (isSending || snapshot.nanos() - dueNanos < 0) {
      return false;
    }
    isSending = true;
    dueNanos = Math.max(dueNanos + settings.interval.toNanos(), snapshot.nanos());
    return true;
  }

  @Override
  public void accept(Snapshot snapshot) {
    try {
      byte[] body = OtlpBody.of(snapshot, settings.resource, boot);
      Backoff pauses = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(30));
      for (Optional<Duration> asked; (asked = push(body)).isPresent(); ) {
        double jittered =
            (double) pauses.next().toNanos() * ThreadLocalRandom.current().nextDouble(0.5, 1.5);
        long again = System.nanoTime() + Math.max(asked.get().toNanos(), (long) jittered);
        if (again - dueNanos >= 0) {
          dueNanos = Math.max(dueNanos, System.nanoTime() + asked.get().toNanos());
          break;
        }
        LockSupport.parkNanos(again - System.nanoTime());
      }
    } finally {
      isSending = false;
    }
  }

  /** Returns the least time until it may be tried again, or nothing if it is not to be. */
  private Optional<Duration> push(byte[] body) {
    try {
      HttpURLConnection connection = send(body);
      int status = connection.getResponseCode();
      String after = Objects.requireNonNullElse(connection.getHeaderField("Retry-After"), "");
      connection.disconnect();
      // Its text is left out, since a receiver may repeat a header in it, and the status is public.
      problems = status / 100 == 2 ? List.of() : failed("it answered with status " + status);
      return Optional.of(
              Duration.ofSeconds(after.matches("[0-9]{1,4}") ? Long.parseLong(after) : 0))
          .filter(any -> WORTH_RETRYING.contains(status));
    } catch (IOException e) {
      problems = failed(e instanceof UnknownHostException ? "no such host" : Text.cause(e));
      return Optional.of(Duration.ZERO);
    }
  }

  private HttpURLConnection send(byte[] body) throws IOException {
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
    OutputStream plain = connection.getOutputStream();
    try (OutputStream out = settings.compresses ? new GZIPOutputStream(plain) : plain) {
      out.write(body);
    }
    return connection;
  }

  private List<Problem> failed(String why) {
    String detail = "cannot push to " + settings.url.getAuthority() + ": " + Text.printable(why);
    return List.of(Problem.of(ProblemCode.OTLP_FAILED, detail));
  }
}
