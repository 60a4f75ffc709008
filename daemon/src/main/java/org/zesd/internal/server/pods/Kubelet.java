package org.zesd.internal.server.pods;

import com.google.protobuf.CodedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.http.MetaData;
import org.eclipse.jetty.http2.ErrorCode;
import org.eclipse.jetty.http2.api.Session;
import org.eclipse.jetty.http2.api.Stream;
import org.eclipse.jetty.http2.client.HTTP2Client;
import org.eclipse.jetty.http2.frames.DataFrame;
import org.eclipse.jetty.http2.frames.HeadersFrame;
import org.eclipse.jetty.io.ClientConnector;
import org.eclipse.jetty.io.Transport;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/** Calls the kubelet's PodResources API: gRPC, which is HTTP/2, on a Unix socket. */
final class Kubelet {
  private static final Duration LIMIT = Duration.ofSeconds(5);
  private static final int MAX_BYTES = 8 << 20;

  /** A gRPC message begins with a flag and its length. Ours is empty. */
  private static final int PREFIX_BYTES = 5;

  private final Path socket;
  private final HTTP2Client client;
  private @Nullable Session session;

  Kubelet(Path socket) {
    this.socket = socket;
    QueuedThreadPool threads = new QueuedThreadPool(4, 2);
    threads.setName("kubelet-io");
    threads.setDaemon(true);
    threads.setReservedThreads(0);
    ClientConnector connector = new ClientConnector();
    connector.setExecutor(threads);
    connector.setSslContextFactory(new NoTls());
    client = new HTTP2Client(connector);
  }

  /** The default one would load the JDK's TLS and its certificates, which takes 5 MiB. */
  private static final class NoTls extends SslContextFactory.Client {
    @Override
    protected void doStart() {}

    @Override
    protected void doStop() {}
  }

  /** False before the first call, and when the kubelet has gone since the last. */
  boolean isConnected() {
    return session != null && !session.isClosed();
  }

  /** The reply of {@code List}. */
  CodedInputStream list() throws IOException {
    try {
      return call(connection());
    } catch (ExecutionException e) {
      disconnect();
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } catch (TimeoutException e) {
      disconnect();
      throw new IOException("no answer within " + LIMIT.toSeconds() + " s", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }

  private Session connection() throws ExecutionException, InterruptedException, TimeoutException {
    if (session == null || session.isClosed()) {
      LifeCycle.start(client);
      session =
          client
              .connect(
                  new Transport.TCPUnix(socket),
                  null,
                  UnixDomainSocketAddress.of(socket),
                  new Session.Listener() {})
              .get(LIMIT.toMillis(), TimeUnit.MILLISECONDS);
    }
    return session;
  }

  private void disconnect() {
    if (session != null) {
      session.close(ErrorCode.NO_ERROR.code, null, Callback.NOOP);
      session = null;
    }
  }

  private static CodedInputStream call(Session open)
      throws ExecutionException, InterruptedException, TimeoutException, IOException {
    MetaData.Request request =
        new MetaData.Request(
            "POST",
            HttpURI.from("http://localhost/v1.PodResourcesLister/List"),
            HttpVersion.HTTP_2,
            HttpFields.build().put("content-type", "application/grpc").put("te", "trailers"));
    Reply reply = new Reply();
    ByteBuffer empty = ByteBuffer.allocate(PREFIX_BYTES);
    String status =
        open.newStream(new HeadersFrame(request, null, false), reply)
            .thenCompose(stream -> stream.data(new DataFrame(stream.getId(), empty, true)))
            .thenCompose(stream -> reply.status)
            .get(LIMIT.toMillis(), TimeUnit.MILLISECONDS);
    byte[] body = reply.body.toByteArray();
    int length = body.length - PREFIX_BYTES;
    if (!status.equals("0")) {
      throw new IOException(status.equals("8") ? "it limits the rate" : "gRPC status " + status);
    } else if (length < 0 || body[0] != 0 || ByteBuffer.wrap(body).getInt(1) != length) {
      throw new IOException("its reply is not one gRPC message");
    }
    return CodedInputStream.newInstance(body, PREFIX_BYTES, length);
  }

  private static final class Reply implements Stream.Listener {
    final ByteArrayOutputStream body = new ByteArrayOutputStream();
    final CompletableFuture<String> status = new CompletableFuture<>();

    /** Jetty tells of the trailers, which have the status, only after the data has been read. */
    @Override
    public void onHeaders(Stream stream, HeadersFrame frame) {
      if (frame.isEndStream()) {
        status.complete(String.valueOf(frame.getMetaData().getHttpFields().get("grpc-status")));
      } else {
        stream.demand();
      }
    }

    @Override
    public void onDataAvailable(Stream stream) {
      for (Stream.Data data; (data = stream.readData()) != null; ) {
        body.writeBytes(BufferUtil.toArray(data.frame().getByteBuffer()));
        boolean isLast = data.frame().isEndStream();
        data.release();
        if (body.size() > MAX_BYTES) {
          status.completeExceptionally(new IOException("its reply is larger than 8 MiB"));
        }
        if (isLast || body.size() > MAX_BYTES) {
          return;
        }
      }
      stream.demand();
    }
  }
}
