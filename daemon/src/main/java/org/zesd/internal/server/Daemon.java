package org.zesd.internal.server;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.os.DataFolder;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Installation;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.os.Text;
import org.zesd.internal.server.books.JobAccounts;
import org.zesd.internal.server.events.EventLog;
import org.zesd.internal.server.history.Archive;
import org.zesd.internal.server.http.HttpObserver;
import org.zesd.internal.server.http.Listen;
import org.zesd.internal.server.http.Tcp;
import org.zesd.internal.server.http.TcpSecurity;
import org.zesd.internal.server.http.WebServer;
import org.zesd.internal.server.jobs.JobFolder;
import org.zesd.internal.server.jobs.JobSource;
import org.zesd.internal.server.metrics.OwnWork;
import org.zesd.internal.server.otlp.OtlpExporter;
import org.zesd.internal.server.otlp.OtlpSettings;
import org.zesd.internal.server.pods.PodSource;
import org.zesd.internal.server.rest.Presentation;
import org.zesd.internal.server.rest.Routes;
import org.zesd.internal.server.sampler.ProblemLog;
import org.zesd.internal.server.sampler.Published;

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
    TcpSecurity security = options.access.security();
    Optional<OtlpSettings> otlpSettings = OtlpSettings.of(options.otlpEndpoint, System.getenv());
    RunFolder folder = RunFolder.claim(options.runFolder(), options.access.socketGroup);
    started.push(folder);
    DataFolder data = new DataFolder(options.dataFolder(), folder);
    OwnWork work = new OwnWork();
    SamplingParts sampling = new SamplingParts(options.sampling, folder, work);
    started.push(sampling);
    Tcp tcp = bind(security);
    sampling.discover();
    Published published = new Published(options.sampling.interval);
    EventLog events = new EventLog(data);
    started.push(events);
    Archive archive =
        new Archive(data, published.readings(), published::newest, events::noteLossOfHistory);
    archive.start();
    started.push(archive);
    JobFolder jobFolder = new JobFolder(options.sampling.jobsDir, options.jobLog());
    JobAccounts accounts =
        new JobAccounts(
            folder, data, jobFolder, options.jobLog(), published.totals(), published::askFor);
    started.push(accounts);
    Optional<OtlpExporter> otlp =
        otlpSettings.map(
            settings ->
                new OtlpExporter(
                    settings, accounts::uses, () -> published.askForCurrent(Duration.ZERO, false)));
    Routes routes =
        new Routes(
            published,
            work,
            new Presentation(
                options.exposure(),
                options.showSerials,
                options.showJobOwners,
                options.showJobOwners || options.jobOwnerLabels,
                options.sampling.interval,
                tcp == null ? null : tcp.address(),
                data.path(),
                jobFolder.path(),
                options.jobLog()),
            accounts,
            jobFolder,
            events,
            archive,
            options.isPrivate ? PrivateLife.begin(folder.path()) : null);
    published.addSink("events", events);
    published.addSink("job-accounts", accounts);
    published.addSink("waiting-requests", routes);
    published.addSink("problem-log", new ProblemLog());
    otlp.ifPresent(exporter -> published.addSink("otlp", exporter));
    RunFolderKeeper keeper = new RunFolderKeeper();
    sampling.publishTo(
        published,
        jobSources(jobFolder, data, sampling),
        () ->
            Stream.of(
                    startProblems,
                    keeper.problems(),
                    accounts.problems(),
                    archive.problems(),
                    otlp.map(OtlpExporter::problems).orElse(List.of()))
                .flatMap(List::stream)
                .toList(),
        options.showSerials,
        options.isPrivate);

    Path socket = folder.resolve(RunFolder.SOCKET);
    WebServer server =
        new WebServer(routes.endpoints(), new HttpObserver(work::answered, work::refused), tcp);
    folder.openSocket(server::listenOn);
    keeper.start(folder, server::listenOn);
    LOG.info(
        "zesd {} serves {}{}",
        Installation.version(),
        Text.printable(socket),
        tcp == null ? "" : " and " + tcp.url());
  }

  private List<JobSource> jobSources(JobFolder files, DataFolder data, SamplingParts sampling) {
    Path kubelet = options.sampling.kubeletSocket;
    return kubelet == null
        ? List.of(files)
        : List.of(
            files, new PodSource(kubelet, options.sampling.ignorePods, data, sampling::givenAway));
  }

  private @Nullable Tcp bind(TcpSecurity security) {
    Listen listen =
        options.listen == null
            ? options.access.defaultListen()
            : Listen.parse(options.listen).orElse(null);
    if (listen == null) {
      return null;
    }
    try {
      Tcp tcp = new Tcp(listen.host(), listen.bind(), security);
      options.access.warning(tcp).ifPresent(LOG::warn);
      return tcp;
    } catch (IOException e) {
      if (options.listen != null) {
        throw new Failure("cannot listen on " + listen, e);
      }
      // Any local user can take the default port, and must not stop the daemon that way.
      startProblems.add(
          Problem.of(
              ProblemCode.LISTEN_FAILED,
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
