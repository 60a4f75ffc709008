package org.zesd.internal.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.eclipse.jetty.ee10.servlet.HttpOutput;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** A rendered reply, which is compressed at most once however many clients ask for it. */
public final class Body implements Answer {
  private static final int SMALL = 1024;
  private static final int WORTH_COMPRESSING = 2048;
  private static final Pattern ACCEPTS_GZIP =
      Pattern.compile("(?i)\\bgzip\\b(?!\\s*;\\s*q=0(\\.0*)?\\s*(,|$))");

  private final String contentType;
  private final byte[] plain;
  private final @Nullable String etag;
  private byte @Nullable [] gzipped;

  public Body(String contentType, byte[] plain) {
    this(contentType, plain, null);
  }

  private Body(String contentType, byte[] plain, @Nullable String etag) {
    this.contentType = contentType;
    this.plain = plain;
    this.etag = etag;
  }

  public static Body json(byte[] json) {
    return new Body("application/json", json);
  }

  public static Body text(String text) {
    return new Body("text/plain; charset=utf-8", text.getBytes(UTF_8));
  }

  /** The tag is a function of the content, so it holds across restarts. */
  public Body withEtag() {
    CRC32 first = new CRC32();
    CRC32C second = new CRC32C();
    first.update(plain);
    second.update(plain);
    return new Body(
        contentType,
        plain,
        "\"" + Long.toHexString(first.getValue() << 32 | second.getValue()) + "\"");
  }

  String contentType() {
    return contentType;
  }

  public int size() {
    return plain.length;
  }

  public byte[] bytes() {
    return plain;
  }

  @Override
  public CompletableFuture<?> write(Context context) {
    return plain.length <= SMALL
        ? writeUncounted(context)
        : CallerConnection.of(context)
            .quota
            .holding(this, plain.length, () -> writeUncounted(context));
  }

  /** Writes it even to a caller who has too much unread. */
  CompletableFuture<?> writeUncounted(Context context) {
    HttpServletResponse response = context.res();
    byte[] bytes = negotiate(context);
    if (bytes == null) {
      response.setStatus(304);
      return CompletableFuture.completedFuture(true);
    }
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    response.setContentLength(bytes.length);
    try {
      ((HttpOutput) response.getOutputStream())
          .sendContent(
              ByteBuffer.wrap(bytes),
              Callback.from(() -> done.complete(true), gone -> done.complete(false)));
    } catch (IOException e) {
      done.complete(false);
    }
    return done;
  }

  /** Sets the reply's headers. Returns what to send, or null if the client has it already. */
  private byte @Nullable [] negotiate(Context context) {
    context.res().setHeader("Content-Type", contentType);
    byte[] bytes = plain;
    if (plain.length >= WORTH_COMPRESSING) {
      context.res().setHeader("Vary", "Accept-Encoding");
      String encodings = context.header("Accept-Encoding");
      if (encodings != null && ACCEPTS_GZIP.matcher(encodings).find()) {
        context.res().setHeader("Content-Encoding", "gzip");
        bytes = gzipped();
      }
    }
    if (etag != null) {
      context.res().setHeader("ETag", "W/" + etag);
      String known = context.header("If-None-Match");
      if (known != null && (known.contains(etag) || known.equals("*"))) {
        return null;
      }
    }
    return bytes;
  }

  private synchronized byte[] gzipped() {
    if (gzipped == null) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      try (GZIPOutputStream gzip = new FastGzip(out)) {
        gzip.write(plain);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      gzipped = out.toByteArray();
    }
    return gzipped;
  }

  private static final class FastGzip extends GZIPOutputStream {
    FastGzip(OutputStream out) throws IOException {
      super(out, 8192);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
