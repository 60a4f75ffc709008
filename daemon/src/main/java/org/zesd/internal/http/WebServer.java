package org.zesd.internal.http;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.LowResourceMonitor;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.unixdomain.server.UnixDomainServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.Failure;
import org.zesd.internal.Text;

/** Javalin on a Unix socket and on TCP, sized for a node and not for its core count. */
public final class WebServer {
  private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
  private static final int MAX_THREADS = 8;
  static final int BACKLOG = 4096;

  private WebServer() {}

  /** Serves until the process ends. */
  public static void start(Routes routes, Path socket, @Nullable ServerSocketChannel tcp) {
    Javalin.create(
            config -> {
              configure(config);
              routes.register(config.routes);
              config.jetty.addConnector((server, http) -> unixConnector(server, http, socket));
              if (tcp != null) {
                config.jetty.addConnector((server, http) -> tcpConnector(server, http, tcp));
              }
            })
        .start();
    try {
      Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rw-rw-rw-"));
    } catch (IOException e) {
      throw new Failure("cannot open " + socket + " to other users", e);
    }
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
    config.routes.before(WebServer::requireReadOnlyMethod);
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

  private static void requireReadOnlyMethod(Context context) {
    if (!context.method().equals(HandlerType.GET) && !context.method().equals(HandlerType.HEAD)) {
      context.header("Allow", "GET, HEAD");
      throw new Refusal(405, "zesd only reads: use GET or HEAD");
    }
  }

  private static Connector unixConnector(Server server, HttpConfiguration http, Path socket) {
    UnixDomainServerConnector connector =
        new UnixDomainServerConnector(server, 0, 1, new HttpConnectionFactory(http));
    connector.setUnixDomainPath(socket);
    connector.setAcceptQueueSize(BACKLOG);
    return connector;
  }

  private static Connector tcpConnector(
      Server server, HttpConfiguration http, ServerSocketChannel channel) {
    ServerConnector connector = new ServerConnector(server, 0, 1, new HttpConnectionFactory(http));
    try {
      connector.open(channel);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return connector;
  }
}
