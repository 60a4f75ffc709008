package org.zesd.internal.http;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.Supplier;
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
import org.zesd.internal.RunFolder;
import org.zesd.internal.Text;

/** Javalin on a Unix socket and on TCP, sized for a node and not for its core count. */
public final class WebServer {
  private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
  private static final int MAX_THREADS = 8;
  private static final int BUFFER_BYTES = 4096;
  private static final long IDLE_MILLIS = 30_000;
  static final int BACKLOG = 4096;

  private WebServer() {}

  /** Serves until the process ends. */
  public static void start(Routes routes, RunFolder folder, @Nullable Tcp tcp) {
    // Jetty warns of each bad request, and quotes it, so any client could fill the log.
    System.setProperty("org.slf4j.simpleLogger.log.org.eclipse.jetty", "error");
    // Our heap always has compressed pointers. Jetty would start a JMX server to find that out.
    System.setProperty("org.eclipse.jetty.util.referencesPerCacheLine", "16");
    folder.openSocket(
        socket ->
            Javalin.create(
                    config -> {
                      configure(config);
                      config.jetty.modifyServer(server -> server.setHandler(new Gate(routes)));
                      routes.register(config.routes);
                      config.jetty.addConnector(
                          (server, http) -> unixConnector(server, http, socket));
                      if (tcp != null) {
                        config.jetty.addConnector(
                            (server, http) -> tcpConnector(server, http, tcp));
                      }
                    })
                .start());
  }

  private static void limit(HttpConfiguration http) {
    http.setUriCompliance(UriCompliance.DEFAULT);
    http.setRequestHeaderSize(Gate.MAX_HEAD_BYTES);
    // Each of these is memory that a stalled connection can hold.
    http.setHeaderCacheSize(0);
    http.setInputBufferSize(BUFFER_BYTES);
    http.setOutputBufferSize(BUFFER_BYTES);
    http.setResponseHeaderSize(BUFFER_BYTES);
  }

  private static void configure(JavalinConfig config) {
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

    config.jetty.modifyServer(server -> server.setErrorHandler(Gate::explain));
    config.jetty.modifyHttpConfiguration(WebServer::limit);
    config.routes.exception(Refusal.class, Refusal::send);
    config.routes.exception(
        NotFoundResponse.class,
        (missing, context) ->
            new Refusal(404, "there is no route " + context.path() + "; try /v1/devices")
                .send(context));
    config.routes.exception(
        Exception.class,
        (fault, context) -> {
          LOG.error("cannot answer {}", Text.printable(context.path()), fault);
          new Refusal(500, "a fault in zesd; see its log").send(context);
        });
  }

  private static Connector unixConnector(Server server, HttpConfiguration http, Path socket) {
    // HTTP/1.0 needs no Host header, and Jetty cannot make one of a socket's path.
    HttpConfiguration named = new HttpConfiguration(http);
    named.setServerAuthority(new HostPort("localhost"));
    UnixDomainServerConnector connector =
        new UnixDomainServerConnector(server, 0, 1, new SocketDoor(named));
    connector.setIdleTimeout(IDLE_MILLIS);
    connector.setUnixDomainPath(socket);
    connector.setAcceptQueueSize(BACKLOG);
    return connector;
  }

  private static Connector tcpConnector(Server server, HttpConfiguration http, Tcp tcp) {
    Supplier<SSLContext> tls = tcp.guards().tls();
    Door door = new TcpDoor(http, tcp);
    ServerConnector connector =
        tls == null
            ? new ServerConnector(server, 0, 1, door)
            : new ServerConnector(server, 0, 1, new TlsLayer(tls), door);
    connector.setIdleTimeout(IDLE_MILLIS);
    try {
      connector.open(tcp.channel());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return connector;
  }
}
