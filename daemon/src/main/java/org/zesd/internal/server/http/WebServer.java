package org.zesd.internal.server.http;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.LowResourceMonitor;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.unixdomain.server.UnixDomainServerConnector;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Text;

/** Javalin on a Unix socket and on TCP, sized for a node and not for its core count. */
public final class WebServer {
  private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
  private static final int MAX_THREADS = 8;
  private static final int BUFFER_BYTES = 4096;
  private static final long IDLE_MILLIS = 30_000;

  private final List<Endpoint> endpoints;
  private final HttpObserver observer;
  private final @Nullable Tcp tcp;
  private @Nullable UnixDomainServerConnector socketConnector;

  public WebServer(List<Endpoint> endpoints, HttpObserver observer, @Nullable Tcp tcp) {
    this.endpoints = endpoints;
    this.observer = observer;
    this.tcp = tcp;
  }

  /**
   * Serves until the process ends. A later call binds the socket anew, and ends its connections.
   */
  public void listenOn(Path socket) {
    if (socketConnector == null) {
      start(socket);
      return;
    }
    try {
      socketConnector.stop();
      socketConnector.setUnixDomainPath(socket);
      socketConnector.start();
    } catch (Exception e) {
      throw new Failure("cannot bind " + socket + ": " + e.getMessage());
    }
  }

  private void start(Path socket) {
    // Jetty warns of each bad request, and quotes it, so any client could fill the log.
    System.setProperty("org.slf4j.simpleLogger.log.org.eclipse.jetty", "error");
    // Our heap always has compressed pointers. Jetty would start a JMX server to find that out.
    System.setProperty("org.eclipse.jetty.util.referencesPerCacheLine", "16");
    Tcp second = tcp;
    Javalin.create(
            config -> {
              configure(config);
              config.jetty.addConnector((server, http) -> unixConnector(server, http, socket));
              if (second != null) {
                config.jetty.addConnector((server, http) -> tcpConnector(server, http, second));
              }
            })
        .start();
  }

  private void answer(Context context, String route, Function<Context, Answer> function) {
    Answer answer = answerOrRefusal(context, function);
    context.future(
        () ->
            answer
                .writeOrRefuse(context)
                .thenRun(() -> observer.answered().accept(route, context.statusCode())));
  }

  private static Answer answerOrRefusal(Context context, Function<Context, Answer> function) {
    try {
      return function.apply(context);
    } catch (Refusal refusal) {
      return refusal;
    } catch (RuntimeException fault) {
      return failed(context, fault);
    }
  }

  private static Refusal failed(Context context, Exception fault) {
    LOG.error("cannot answer {}", Text.printable(context.path()), fault);
    return new Refusal(500, "a fault in zesd; see its log");
  }

  private static void limit(HttpConfiguration http) {
    // A job's id may hold % \ or /. A path is decoded once, after its route has been chosen.
    http.setUriCompliance(
        UriCompliance.DEFAULT.with(
            "zesd",
            UriCompliance.Violation.AMBIGUOUS_PATH_ENCODING,
            UriCompliance.Violation.AMBIGUOUS_PATH_SEPARATOR,
            UriCompliance.Violation.SUSPICIOUS_PATH_CHARACTERS));
    http.setRequestHeaderSize(RequestFilter.MAX_HEAD_BYTES);
    // Each of these is memory that a stalled connection can hold.
    http.setHeaderCacheSize(0);
    http.setInputBufferSize(BUFFER_BYTES);
    http.setOutputBufferSize(BUFFER_BYTES);
    http.setResponseHeaderSize(BUFFER_BYTES);
  }

  private void configure(JavalinConfig config) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS, 2);
    threads.setName("http");
    threads.setReservedThreads(0);
    config.jetty.threadPool = threads;
    // That monitor wakes every second.
    config.jetty.modifyServer(
        server -> server.removeBean(server.getBean(LowResourceMonitor.class)));

    RequestFilter filter =
        new RequestFilter(
            observer,
            endpoints.stream()
                .filter(Endpoint::takesBody)
                .map(Endpoint::path)
                .collect(Collectors.toSet()));
    config.jetty.modifyServer(server -> server.setHandler(filter));
    config.jetty.modifyServer(server -> server.setErrorHandler(filter::explain));
    config.jetty.modifyHttpConfiguration(WebServer::limit);
    for (Endpoint endpoint : endpoints) {
      Handler handler = context -> answer(context, endpoint.path(), endpoint.answer());
      if (endpoint.takesBody()) {
        config.routes.post(endpoint.path(), handler);
      } else {
        config.routes.get(endpoint.path(), handler).head(endpoint.path(), handler);
      }
    }
    config.routes.exception(
        NotFoundResponse.class,
        (missing, context) ->
            answer(
                context,
                HttpObserver.NO_ROUTE,
                same ->
                    new Refusal(404, "there is no route " + context.path() + "; try /v1/devices")));
    config.routes.exception(
        Exception.class,
        (fault, context) -> answer(context, HttpObserver.NO_ROUTE, same -> failed(context, fault)));
  }

  private Connector unixConnector(Server server, HttpConfiguration http, Path socket) {
    // HTTP/1.0 needs no Host header, and Jetty cannot make one of a socket's path.
    HttpConfiguration named = new HttpConfiguration(http);
    named.setServerAuthority(new HostPort("localhost"));
    UnixDomainServerConnector connector =
        new UnixDomainServerConnector(
            server, 0, 1, new ChargedConnections(named, new SocketPolicy(observer)));
    connector.setIdleTimeout(IDLE_MILLIS);
    connector.setUnixDomainPath(socket);
    connector.setAcceptQueueSize(Listen.BACKLOG);
    socketConnector = connector;
    return connector;
  }

  private Connector tcpConnector(Server server, HttpConfiguration http, Tcp tcp) {
    Supplier<SSLContext> tls = tcp.security().tls();
    ChargedConnections connections = new ChargedConnections(http, new TcpPolicy(tcp, observer));
    ServerConnector connector =
        tls == null
            ? new ServerConnector(server, 0, 1, connections)
            : new ServerConnector(server, 0, 1, new TlsLayer(tls), connections);
    connector.setIdleTimeout(IDLE_MILLIS);
    try {
      connector.open(tcp.channel());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return connector;
  }
}
