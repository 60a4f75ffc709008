package org.zesd.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.SecretFile;
import org.zesd.internal.os.Text;

/** Finds the daemon and asks it. */
public final class Client {
  private static final Duration LIMIT = Duration.ofSeconds(10);

  /** A restart has no socket for some seconds. Slurm ends a health check after a minute. */
  private static final Duration WAIT_FOR_SOCKET = Duration.ofSeconds(10);

  private static final Duration WAIT_FOR_DISCOVERY = Duration.ofSeconds(45);
  private static final Duration PAUSE = Duration.ofMillis(200);

  private final @Nullable Path socket;
  private final @Nullable String url;
  private final @Nullable Path tokenFile;
  private @Nullable String token;
  private @Nullable Long patientSince;
  private Runnable revive = () -> {};

  /** What is null comes from the environment, or is looked for. */
  public Client(@Nullable Path socket, @Nullable String url, @Nullable Path tokenFile) {
    this.socket = socket;
    this.url = url;
    this.tokenFile = tokenFile;
  }

  public Inventory inventory() {
    return get("/v1/devices").as(Inventory.class);
  }

  public Status status() {
    return get("/v1/status").as(Status.class);
  }

  public Telemetry telemetry() {
    return get("/v1/telemetry?details=false").as(Telemetry.class);
  }

  public History history() {
    return get("/v1/history").as(History.class);
  }

  public Jobs jobs() {
    return get("/v1/jobs").as(Jobs.class);
  }

  public Links links() {
    return get("/v1/fabric?details=false").as(Links.class);
  }

  public Tree tree() {
    return get("/v1/topology").as(Tree.class);
  }

  public List<Details> details() {
    return get("/v1/telemetry?details=false").as(Details.OfNode.class).devices();
  }

  public Processes processes() {
    return get("/v1/processes").as(Processes.class);
  }

  /** From now on, {@link #get} waits for a daemon that is starting or restarting. */
  public Client patiently() {
    patientSince = System.nanoTime();
    return this;
  }

  /** After each request that nobody answers, that may bring the daemon back for the next. */
  Client revivingWith(Runnable start) {
    revive = start;
    return this;
  }

  /** It is a failure unless the status is 200. */
  public HttpReply get(String path) {
    for (; ; LockSupport.parkNanos(PAUSE.toNanos())) {
      HttpReply reply;
      try {
        reply = ask(path, LIMIT);
      } catch (Failure silent) {
        revive.run();
        if (mayWait(WAIT_FOR_SOCKET)) {
          continue;
        }
        throw silent;
      }
      if (reply.status() != 503 || !mayWait(WAIT_FOR_DISCOVERY)) {
        return reply.orFail();
      }
    }
  }

  private boolean mayWait(Duration limit) {
    return patientSince != null && System.nanoTime() - patientSince < limit.toNanos();
  }

  /** The route of a device, given any of its ids. */
  public static String pathOf(String id) {
    return "/v1/devices/" + pathPart(id.replaceFirst("^/dev/dri/", ""));
  }

  /** Any text as one step of a route. */
  public static String pathPart(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** The daemon's answer, whatever its status. It is a failure if there is none. */
  public HttpReply ask(String path, Duration limit) {
    String base = base();
    return base != null ? overTcp(base, path, limit) : overSocket(path, limit);
  }

  public boolean isNamed() {
    return usesTcp()
        || socket != null
        || variable("ZESD_SOCKET") != null
        || variable("ZESD_RUN_DIR") != null;
  }

  public boolean usesTcp() {
    return base() != null;
  }

  private @Nullable String base() {
    return url != null || socket != null ? url : variable("ZESD_URL");
  }

  private HttpReply overTcp(String base, String path, Duration limit) {
    try {
      return HttpReply.fromUrl(base.replaceFirst("/+$", "") + path, token(), limit);
    } catch (IOException e) {
      throw new Failure(
          "no daemon answers at " + base + " (" + Text.cause(e) + ")",
          "check the URL, and the daemon's --listen");
    }
  }

  /** Read once, since the file may be a pipe. */
  private @Nullable String token() {
    String file = tokenFile != null ? tokenFile.toString() : variable("ZESD_TOKEN_FILE");
    if (token == null && file != null) {
      token = SecretFile.token(Path.of(file));
    }
    return token;
  }

  private HttpReply overSocket(String path, Duration limit) {
    List<Path> sockets = Sockets.toTry(socket);
    List<String> failures = new ArrayList<>();
    for (Path candidate : sockets) {
      try {
        return HttpReply.fromSocket(candidate, path, limit);
      } catch (IOException e) {
        failures.add(candidate + " (" + Text.cause(e) + ")");
        if (!(e instanceof HttpReply.NotListening)) {
          break;
        }
      }
    }
    throw new Failure(
        "no daemon answers at " + String.join(" or ", failures),
        sockets.stream().anyMatch(file -> Files.exists(file) && !Files.isWritable(file))
            ? "join the group that the daemon's --socket-group names"
            : "start one with "
                + (Files.exists(Path.of("/run/systemd/system")) ? "systemctl start zesd or " : "")
                + "zesd serve, or pass --socket");
  }

  public static @Nullable String variable(String name) {
    String value = System.getenv(name);
    return value == null || value.isEmpty() ? null : value;
  }

  /** Errors and much else are read rarely. This also waits for a daemon that is starting. */
  public void awaitFreshReadings() {
    var unused = inventory();
    try {
      ask("/v1/telemetry/fresh?details=false", Duration.ofSeconds(10));
    } catch (Failure slow) {
      // A card that is this slow to answer shows in its health.
    }
  }
}
