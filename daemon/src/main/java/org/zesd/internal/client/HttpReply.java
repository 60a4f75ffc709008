package org.zesd.internal.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.JsonReader;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Threads;

/** The answer to one GET. The JDK's HTTP clients cannot use a Unix socket, so that part is ours. */
public record HttpReply(int status, String body) {
  private static final int MAX_BYTES = 32 << 20;
  private static final Pattern LENGTH = Pattern.compile("(?im)^Content-Length: *([0-9]{1,18})");
  private static final Pattern HEAD =
      Pattern.compile("HTTP/1\\.[01] ([0-9]{3}).*?\r\n\r\n", Pattern.DOTALL);

  /** No daemon is at that socket, as against one that is there and does not answer. */
  static final class NotListening extends IOException {
    NotListening(IOException cause) {
      super(cause.getMessage(), cause);
    }
  }

  static HttpReply fromSocket(Path socket, String path, Duration limit) throws IOException {
    byte[] reply;
    try (SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX)) {
      Thread watchdog = Threads.start("timeout", () -> closeAfter(limit, channel));
      try {
        connect(channel, socket);
        // HTTP/1.0 has no chunks: the body is all that follows the head.
        channel.write(UTF_8.encode("GET " + path + " HTTP/1.0\r\nHost: localhost\r\n\r\n"));
        reply = Channels.newInputStream(channel).readNBytes(MAX_BYTES);
      } catch (ClosedChannelException e) {
        throw new IOException("no answer within " + limit.toSeconds() + " s", e);
      } finally {
        watchdog.interrupt();
      }
    }
    Matcher head = HEAD.matcher(new String(reply, 0, Math.min(reply.length, 8192), ISO_8859_1));
    if (!head.lookingAt()) {
      throw new IOException("the answer is not HTTP");
    }
    Matcher length = LENGTH.matcher(head.group());
    requireWhole(reply.length - head.end(), length.find() ? Long.parseLong(length.group(1)) : -1);
    return new HttpReply(
        Integer.parseInt(head.group(1)),
        new String(reply, head.end(), reply.length - head.end(), UTF_8));
  }

  private static void connect(SocketChannel channel, Path socket) throws IOException {
    try {
      channel.connect(UnixDomainSocketAddress.of(socket));
    } catch (SocketException e) {
      throw new NotListening(e);
    }
  }

  static HttpReply fromUrl(String url, @Nullable String token, Duration limit) throws IOException {
    HttpURLConnection connection =
        (HttpURLConnection) checked(url).toURL().openConnection(Proxy.NO_PROXY);
    connection.setConnectTimeout((int) limit.toMillis());
    connection.setReadTimeout((int) limit.toMillis());
    connection.setInstanceFollowRedirects(false);
    if (token != null) {
      connection.setRequestProperty("Authorization", "Bearer " + token);
    }
    int status = connection.getResponseCode();
    try (InputStream in =
        status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
      byte[] body = in == null ? new byte[0] : in.readNBytes(MAX_BYTES);
      requireWhole(body.length, connection.getContentLengthLong());
      return new HttpReply(status, new String(body, UTF_8));
    }
  }

  /** Only the history comes without a length, and as JSON it shows by itself if it is cut. */
  private static void requireWhole(int received, long announced) {
    if (received < announced) {
      throw new Failure(
          "the daemon's reply was cut short after " + received + " of " + announced + " bytes");
    }
  }

  public HttpReply orFail() {
    if (status != 200) {
      throw status == 400 ? Failure.wrongUsage(problem()) : new Failure(problem());
    }
    return this;
  }

  public <T extends Record> T as(Class<T> type) {
    try {
      return JsonReader.read(body.getBytes(UTF_8), type);
    } catch (IOException e) {
      throw new Failure("cannot read the daemon's reply", e);
    }
  }

  private record ProblemDocument(String detail) {}

  private static URI checked(String url) throws IOException {
    String advice = "the URL must look like http://HOST:PORT";
    try {
      URI uri = new URI(url);
      if (url.matches("https?://.*") && uri.getHost() != null && uri.getPort() <= 0xffff) {
        return uri;
      }
      throw new IOException(advice);
    } catch (URISyntaxException e) {
      throw new IOException(advice, e);
    }
  }

  /** The cause that a refusal names. */
  public String problem() {
    String fallback = "the daemon answered with status " + status;
    try {
      return JsonReader.read(body.getBytes(UTF_8), ProblemDocument.class).detail();
    } catch (IOException e) {
      return fallback;
    }
  }

  private static void closeAfter(Duration limit, SocketChannel channel) {
    try {
      Thread.sleep(limit.toMillis());
      channel.close();
    } catch (InterruptedException | IOException e) {
      // The reply came in time.
    }
  }
}
