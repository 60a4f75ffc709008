package org.zesd.internal.probe;

import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.zesd.internal.Installation;
import org.zesd.internal.Threads;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;
import org.zesd.l0.InitMode;
import org.zesd.l0.Sysman;

/** The probe's main class: opens Sysman in the mode that it is told, then reads on request. */
public final class Probe {
  private static final int RLIMIT_CORE = 4;

  private final PrivateStream stream = new PrivateStream();
  private final String loader;
  private final Map<String, String> environment = System.getenv();
  private final Map<Integer, DeviceWorker> workers = new ConcurrentHashMap<>();

  private Probe(String loader) {
    this.loader = loader;
  }

  /** Takes {@code --loader PATH}, and the stream on stdin and stdout. */
  public static void main(String[] arguments) {
    if (arguments.length != 0 && !(arguments.length == 2 && arguments[0].equals("--loader"))) {
      System.err.println("zesd: usage: zesd probe [--loader PATH]; zesd serve starts it");
      System.exit(2);
    }
    // Whatever goes wrong, leave by _exit: exit and Runtime.halt run the driver's destructors.
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, error) -> {
          System.err.println(error);
          Libc._exit(1);
        });
    // A limit of one byte also stops the dumps that are piped to a program, which 0 does not.
    Libc.setrlimit(RLIMIT_CORE, new long[] {1, 1});
    try {
      new Probe(arguments.length == 2 ? arguments[1] : Sysman.SYSTEM_LOADER).serve();
    } catch (EOFException e) {
      Libc._exit(0);
    } catch (IOException e) {
      System.err.println("bad request: " + e.getMessage());
      Libc._exit(1);
    }
  }

  private void serve() throws IOException {
    boolean simulated =
        environment.getOrDefault("ZE_ENABLE_ALT_DRIVERS", "").contains("libzesd_sim");
    stream.send(new Reply.Hello(Installation.version(), ProcessHandle.current().pid(), simulated));
    Request first = stream.receive();
    showTheWholeNode();
    // This thread stays on the stream, so that its end is noticed even if init hangs.
    if (first instanceof Request.Open open) {
      Threads.start("discovery", () -> discover(open.mode()));
    } else if (first instanceof Request.ListCore) {
      Threads.start(
          "discovery", () -> stream.send(CoreDiscovery.run(loader, new Sysfs(environment))));
    } else {
      throw new ProtocolException("the first request must name a mode");
    }
    while (stream.receive() instanceof Request.Read read) {
      workers.forEach(
          (position, worker) -> {
            if (position < read.domains().size()) {
              worker.request(read.domains().get(position));
            }
          });
    }
    throw new ProtocolException("Level Zero can be opened only once");
  }

  private static void showTheWholeNode() {
    Libc.unsetenv("ZE_AFFINITY_MASK");
    Libc.unsetenv("ZE_ENABLE_PCI_ID_DEVICE_ORDER");
    Libc.setenv("ZE_FLAT_DEVICE_HIERARCHY", "COMPOSITE", 1);
  }

  private void discover(InitMode mode) {
    Sysfs sysfs = new Sysfs(environment);
    Discovery discovery = new Discovery(sysfs, environment);
    stream.send(
        discovery.run(
            loader,
            mode,
            (identity, device) ->
                workers.put(
                    identity.position(), DeviceWorker.start(identity, device, sysfs, stream))));
  }
}
