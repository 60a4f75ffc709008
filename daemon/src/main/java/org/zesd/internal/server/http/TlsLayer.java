package org.zesd.internal.server.http;

import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** TLS in which each new connection gets the newest certificate. */
final class TlsLayer extends SslConnectionFactory {
  private static final int CACHED_SESSIONS = 256;

  private final Supplier<SSLContext> newest;

  TlsLayer(Supplier<SSLContext> newest) {
    super(new SslContextFactory.Server(), HttpVersion.HTTP_1_1.asString());
    this.newest = newest;
    getSslContextFactory().setSslContext(newest.get());
    getSslContextFactory().setSslSessionCacheSize(CACHED_SESSIONS);
    getSslContextFactory().setRenegotiationAllowed(false);
    setEnsureSecureRequestCustomizer(false);
    setDirectBuffersForEncryption(true);
    setDirectBuffersForDecryption(true);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A reload makes a new context.
  public Connection newConnection(Connector connector, EndPoint endPoint) {
    SSLContext context = newest.get();
    if (context != getSslContextFactory().getSslContext()) {
      try {
        getSslContextFactory().reload(factory -> factory.setSslContext(context));
      } catch (Exception e) {
        throw new IllegalStateException("cannot switch to the new certificate", e);
      }
    }
    return super.newConnection(connector, endPoint);
  }
}
