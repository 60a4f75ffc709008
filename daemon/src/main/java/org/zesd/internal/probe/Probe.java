package org.zesd.internal.probe;

import java.io.IOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Sysfs;
import org.zesd.internal.os.Text;
import org.zesd.internal.os.Threads;
import org.zesd.internal.probe.kernel.GpuClients;
import org.zesd.internal.probe.kernel.Libc;
import org.zesd.internal.probe.kernel.Privileges;
import org.zesd.internal.probe.readers.Card;
import org.zesd.internal.wire.Frames;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;

/** The probe's main class: opens Sysman in the mode that it is told, then reads on request. */
public final class Probe {
  private static final int RLIMIT_CORE = 4;

  /** An unprivileged server cannot kill us, so the kernel does if the requests stop. */
  private static final int SILENCE_SECONDS = 120;

  /** Whoever holds the stream must not be able to watch the power at any rate that they like. */
  private static final long MIN_READ_SPACING_NANOS = Duration.ofMillis(50).toNanos();

  private final PrivateStream stream = new PrivateStream();
  private final Lanes lanes = new Lanes(stream);
  private final String loader;
  private final Map<String, String> environment = new HashMap<>(System.getenv());
  private long nextReadNanos = System.nanoTime();

  private Probe(ProbeOptions options) {
    loader = options.loader();
    Map<String, String> simulation = options.simulation();
    environment.putAll(simulation);
    simulation.forEach((name, value) -> Libc.setenv(name, value, 1));
  }

  /** The stream is descriptor 3 under socket activation, and otherwise stdin and stdout. */
  public static void main(String[] arguments) {
    Optional<ProbeOptions> options = ProbeOptions.parse(arguments, System.getenv());
    if (options.isEmpty() || PrivateStream.isATerminal()) {
      boolean asked = List.of(arguments).equals(List.of("--help"));
      (asked ? System.out : System.err).println(ProbeOptions.USAGE);
      System.exit(asked ? 0 : 2);
    }
    // Whatever goes wrong, leave by _exit: exit and Runtime.halt run the driver's destructors.
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, error) -> leave(error instanceof Failure ? error.getMessage() : error.toString()));
    // A limit of one byte also stops the dumps that are piped to a program, which 0 does not.
    Libc.setrlimit(RLIMIT_CORE, new long[] {1, 1});
    try {
      new Probe(options.orElseThrow()).serve();
    } catch (ProtocolException e) {
      leave("the probe was sent " + e.getMessage());
    } catch (IOException | InterruptedException e) {
      Libc._exit(0);
    }
  }

  private static void leave(@Nullable String why) {
    System.err.println("zesd: " + Text.printable(why));
    Libc._exit(1);
  }

  private void serve() throws IOException, InterruptedException {
    boolean simulated =
        environment.getOrDefault("ZE_ENABLE_ALT_DRIVERS", "").contains("libzesd_sim");
    stream.send(new Reply.Hello(Frames.VERSION, ProcessHandle.current().pid(), simulated));
    Request first = receive();
    showTheWholeNode();
    Sysfs sysfs = new Sysfs(environment);
    // This thread stays on the stream, so that its end is noticed even if init hangs.
    if (first instanceof Request.Open open) {
      Threads.start("discovery", () -> discover(open, sysfs));
    } else if (first instanceof Request.ListCore) {
      Threads.start("discovery", () -> stream.send(CoreDiscovery.run(loader, sysfs)));
    } else {
      throw new ProtocolException("a first request that names no mode");
    }
    while (true) {
      Request request = receive();
      if (request instanceof Request.Read read) {
        read(read);
      } else if (request instanceof Request.Ping) {
        stream.send(new Reply.Pong(lanes.stuckCalls()));
      } else {
        throw new ProtocolException("a second request to open Level Zero");
      }
    }
  }

  private Request receive() throws IOException {
    Libc.alarm(SILENCE_SECONDS);
    return stream.receive();
  }

  private void read(Request.Read request) throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(nextReadNanos - System.nanoTime());
    nextReadNanos = System.nanoTime() + MIN_READ_SPACING_NANOS;
    lanes.request(request);
  }

  private static void showTheWholeNode() {
    Libc.unsetenv("ZE_AFFINITY_MASK");
    Libc.unsetenv("ZE_ENABLE_PCI_ID_DEVICE_ORDER");
    Libc.setenv("ZE_FLAT_DEVICE_HIERARCHY", "COMPOSITE", 1);
  }

  private void discover(Request.Open request, Sysfs sysfs) {
    Privileges privileges = Privileges.ofThisProcess();
    GpuClients clients = new GpuClients();
    stream.send(
        new Discovery(sysfs, environment, stream)
            .run(
                loader,
                request,
                (identity, device) ->
                    lanes.add(
                        new Card(
                            device,
                            identity,
                            sysfs,
                            privileges,
                            clients,
                            new AtomicBoolean(),
                            new AtomicBoolean()))));
  }
}
