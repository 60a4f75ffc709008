package org.zesd.internal.server;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.Failure;
import org.zesd.internal.Installation;
import org.zesd.internal.Problem;
import org.zesd.internal.RunFolder;
import org.zesd.internal.Text;
import org.zesd.internal.http.Guards;
import org.zesd.internal.http.Listen;
import org.zesd.internal.http.Routes;
import org.zesd.internal.http.Tcp;
import org.zesd.internal.http.WebServer;
import org.zesd.internal.render.Presentation;

/** Starts the parts of the server in order, and stops them when the process is told to end. */
public final class Daemon {
  private static final Logger LOG = LoggerFactory.getLogger(Daemon.class);

  private final ServeOptions options;
  private final List<Problem> startProblems = new ArrayList<>();
  private final Deque<AutoCloseable> started = new ConcurrentLinkedDeque<>();

  private Daemon(ServeOptions options) {
    this.options = options;
  }

  /** Returns once the daemon is serving. */
  public static void start(ServeOptions options) {
    // A daemon without its sampler would serve old values for ever; better to be restarted.
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, fault) -> {
          LOG.error("stopping after a fault in the thread {}", thread.getName(), fault);
          Runtime.getRuntime().halt(1);
        });
    Daemon daemon = new Daemon(options);
    Runtime.getRuntime().addShutdownHook(new Thread(daemon::stop, "shutdown"));
    daemon.startParts();
  }

  private void startParts() {
    Guards guards = options.access.guards();
    RunFolder folder =
        RunFolder.claim(
            options.runDir != null ? options.runDir : RunFolder.ofThisUser(),
            options.access.socketGroup);
    started.push(folder);
    Sampling sampling = new Sampling(options.sampling, folder);
    started.push(sampling);
    Tcp tcp = bind(guards);
    sampling.discover();
    Routes routes =
        new Routes(
            new Presentation(
                options.exposure(),
                options.showSerials,
                options.sampling.interval,
                tcp == null ? null : tcp.address()));
    sampling.publishTo(routes::publish, List.copyOf(startProblems), options.showSerials);

    Path socket = folder.resolve(RunFolder.SOCKET);
    WebServer.start(routes, folder, tcp);
    LOG.info(
        "zesd {} serves {}{}",
        Installation.version(),
        Text.printable(socket),
        tcp == null ? "" : " and " + tcp.url());
  }

  private @Nullable Tcp bind(Guards guards) {
    Listen listen =
        options.listen == null
            ? options.access.defaultListen()
            : Listen.parse(options.listen).orElse(null);
    if (listen == null) {
      return null;
    }
    try {
      Tcp tcp = new Tcp(listen.host(), listen.bind(), guards);
      options.access.warning(tcp).ifPresent(LOG::warn);
      return tcp;
    } catch (IOException e) {
      if (options.listen != null) {
        throw new Failure("cannot listen on " + listen, e);
      }
      // Any local user can take the default port, and must not stop the daemon that way.
      startProblems.add(
          Problem.of(
              "listen_failed",
              "cannot listen on "
                  + listen
                  + " ("
                  + Text.cause(e)
                  + "), so only the socket is served; choose another with --listen"));
      return null;
    }
  }

  private void stop() {
    for (AutoCloseable part : started) {
      try {
        part.close();
      } catch (Exception e) {
        LOG.warn("while stopping: {}", Text.printable(e));
      }
    }
  }
}
