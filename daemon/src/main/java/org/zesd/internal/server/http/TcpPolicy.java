package org.zesd.internal.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;

/** TCP, where a caller is an address, and may need a token. */
final class TcpPolicy implements CallerPolicy {
  /** These hold no data. An asset's name cannot be a step to another route, such as "..". */
  private static final Pattern OPEN_PATH = Pattern.compile("/(healthz|readyz|assets/\\w[\\w.-]*)?");

  private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S+)");
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost\\.?|127(\\.[0-9]{1,3}){3}|\\[[0:]+1]");

  private final GroupQuota pool;
  private final Tcp tcp;
  private final boolean loopback;

  TcpPolicy(Tcp tcp, HttpObserver observer) {
    this.pool = new GroupQuota(observer);
    this.tcp = tcp;
    this.loopback = tcp.isLoopback();
  }

  @Override
  public OptionalLong uid(EndPoint endPoint) {
    return OptionalLong.empty();
  }

  /** A local user can choose any loopback address, so they all count as one. */
  @Override
  public CallerQuota join(EndPoint endPoint, OptionalLong uid) {
    return pool.join(
        endPoint.getRemoteSocketAddress() instanceof InetSocketAddress peer
                && !peer.getAddress().isLoopbackAddress()
            ? peer.getAddress()
            : "loopback");
  }

  @Override
  public Limit connections() {
    return tcp.security().tls() == null ? Limit.CONNECTIONS : Limit.TLS_CONNECTIONS;
  }

  @Override
  public void check(Request request) {
    // A web page can point its own name at loopback, but cannot change the name that is sent.
    String host = Request.getServerName(request);
    if (loopback && !LOOPBACK.matcher(host).matches() && !host.equalsIgnoreCase(tcp.host())) {
      throw new Refusal(
          421,
          "zesd listens on loopback, so the Host header must be localhost or a loopback address");
    }
    Supplier<String> token = tcp.security().token();
    if (token != null && !OPEN_PATH.matcher(request.getHttpURI().getPath()).matches()) {
      Matcher sent =
          BEARER.matcher(String.valueOf(request.getHeaders().get(HttpHeader.AUTHORIZATION)));
      if (!sent.matches()) {
        throw new Refusal(
            401, "a token is needed: send Authorization: Bearer TOKEN, or pass --token-file");
      }
      // The time that this takes depends only on the length of its first argument.
      if (!MessageDigest.isEqual(sent.group(1).getBytes(UTF_8), token.get().getBytes(UTF_8))) {
        throw new Refusal(401, "the token is wrong");
      }
    }
  }
}
