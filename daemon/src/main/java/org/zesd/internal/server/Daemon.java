package org.zesd.internal.server;

import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.Failure;
import org.zesd.internal.Installation;
import org.zesd.internal.Problem;
import org.zesd.internal.RunFolder;
import org.zesd.internal.Simulation;
import org.zesd.internal.Text;
import org.zesd.internal.http.Listen;
import org.zesd.internal.http.Routes;
import org.zesd.internal.http.WebServer;
import org.zesd.internal.render.Presentation;
import org.zesd.internal.sampler.ChildProbe;
import org.zesd.internal.sampler.CoreProbe;
import org.zesd.internal.sampler.Exporter;
import org.zesd.internal.sampler.HostLoader;
import org.zesd.internal.sampler.HostSource;
import org.zesd.internal.sampler.JobFolder;
import org.zesd.internal.sampler.NodeState;
import org.zesd.internal.sampler.ProbeLink;
import org.zesd.internal.sampler.Publisher;
import org.zesd.internal.sampler.Sampler;
import org.zesd.internal.sampler.Supervisor;
import org.zesd.l0.Sysman;
import org.zesd.topology.Host;

/** Starts the parts of the server in order, and stops them when the process is told to end. */
public final class Daemon {
  private static final Logger LOG = LoggerFactory.getLogger(Daemon.class);

  private final ServeOptions options;
  private final List<Problem> startProblems = new ArrayList<>();
  private final Deque<AutoCloseable> started = new ConcurrentLinkedDeque<>();
  private @Nullable String listening;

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
    RunFolder folder =
        RunFolder.claim(options.runDir != null ? options.runDir : RunFolder.ofThisUser());
    started.push(folder);
    Simulation simulation =
        options.simulate == null
            ? new Simulation(Map.of(), null)
            : Simulation.prepare(options.simulate, folder.resolve("simulator"));
    ServerSocketChannel tcp = bind();
    Supplier<Host> host = hostSource(simulation);

    NodeState node = new NodeState(options.schedule(), folder);
    String loader = Objects.requireNonNullElse(options.loader, Sysman.SYSTEM_LOADER);
    ProbeLink.Opener probes = ChildProbe.opener(loader, simulation.environment());
    Supervisor supervisor = new Supervisor(probes, options.initModes(), node);
    started.push(supervisor);
    supervisor.start();

    Exporter exporter =
        new Exporter(new HostLoader(host, options.showSerials), folder, options.showSerials);
    Routes routes =
        new Routes(
            new Presentation(options.exposure(), options.showSerials, options.interval, listening));
    Publisher publisher =
        new Publisher(
            new CoreProbe(probes, options.usesCore()),
            exporter,
            new JobFolder(options.jobsDir),
            List.copyOf(startProblems),
            routes::publish);
    Sampler sampler = new Sampler(node, options.interval, publisher);
    started.push(sampler);
    sampler.start();

    Path socket = folder.resolve(RunFolder.SOCKET);
    WebServer.start(routes, socket, tcp);
    LOG.info(
        "zesd {} serves {}{}",
        Installation.version(),
        Text.printable(socket),
        listening == null ? "" : " and http://" + listening);
  }

  /** A file is read at once, so that a bad one stops the start. */
  private Supplier<Host> hostSource(Simulation simulation) {
    Path file = options.hostXml != null ? options.hostXml : simulation.hostXml();
    if (file == null) {
      return HostSource::fromLstopo;
    }
    Host host = HostSource.fromFile(file);
    return () -> host;
  }

  private @Nullable ServerSocketChannel bind() {
    Listen listen =
        options.listen == null ? Listen.DEFAULT : Listen.parse(options.listen).orElse(null);
    if (listen == null) {
      return null;
    }
    try {
      ServerSocketChannel channel = listen.bind();
      listening = new Listen(listen.host(), channel.socket().getLocalPort()).toString();
      return channel;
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
