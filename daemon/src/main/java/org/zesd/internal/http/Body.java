package org.zesd.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.eclipse.jetty.ee10.servlet.HttpOutput;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** A rendered reply, which is compressed at most once however many clients ask for it. */
final class Body implements Answer {
  private static final int SMALL = 1024;
  private static final int WORTH_COMPRESSING = 2048;
  private static final Pattern ACCEPTS_GZIP =
      Pattern.compile("(?i)\\bgzip\\b(?!\\s*;\\s*q=0(\\.0*)?\\s*(,|$))");

  private final String contentType;
  private final byte[] plain;
  private final @Nullable String etag;
  private byte @Nullable [] gzipped;

  Body(String contentType, byte[] plain) {
    this(contentType, plain, null);
  }

  private Body(String contentType, byte[] plain, @Nullable String etag) {
    this.contentType = contentType;
    this.plain = plain;
    this.etag = etag;
  }

  static Body json(byte[] json) {
    return new Body("application/json", json);
  }

  static Body text(String text) {
    return new Body("text/plain; charset=utf-8", text.getBytes(UTF_8));
  }

  /** The tag is a function of the content, so it holds across restarts. */
  Body withEtag() {
    CRC32 first = new CRC32();
    CRC32C second = new CRC32C();
    first.update(plain);
    second.update(plain);
    return new Body(
        contentType,
        plain,
        "\"" + Long.toHexString(first.getValue() << 32 | second.getValue()) + "\"");
  }

  int size() {
    return plain.length;
  }

  byte[] bytes() {
    return plain;
  }

  @Override
  public CompletableFuture<?> write(Context context) {
    return plain.length <= SMALL
        ? writeUncounted(context)
        : Visit.of(context).account.holding(this, plain.length, () -> writeUncounted(context));
  }

  /** Writes it even to a caller who has too much unread. */
  CompletableFuture<?> writeUncounted(Context context) {
    HttpServletResponse response = context.res();
    byte[] bytes = negotiate(context::header, response::setHeader);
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

  /** Answers a request that has not entered the servlet layer, which costs more than the rest. */
  void repeat(Request request, Response response, Callback callback) {
    Account account = Visit.of(request).account;
    boolean counted = plain.length > SMALL;
    if (counted && !account.hold(this, plain.length)) {
      Limit.UNREAD_BYTES.refusal().sendAndClose(response, callback);
      return;
    }
    byte[] bytes = negotiate(request.getHeaders()::get, response.getHeaders()::put);
    response.setStatus(bytes == null ? 304 : 200);
    Callback done =
        counted ? Callback.from(() -> account.drop(this, plain.length), callback) : callback;
    if (bytes == null) {
      done.succeeded();
    } else {
      response.getHeaders().put(HttpHeader.CONTENT_LENGTH, bytes.length);
      response.write(true, ByteBuffer.wrap(bytes), done);
    }
  }

  /** Sets the reply's headers. Returns what to send, or null if the client has it already. */
  private byte @Nullable [] negotiate(
      Function<String, @Nullable String> asked, BiConsumer<String, String> header) {
    header.accept("Content-Type", contentType);
    byte[] bytes = plain;
    if (plain.length >= WORTH_COMPRESSING) {
      header.accept("Vary", "Accept-Encoding");
      String encodings = asked.apply("Accept-Encoding");
      if (encodings != null && ACCEPTS_GZIP.matcher(encodings).find()) {
        header.accept("Content-Encoding", "gzip");
        bytes = gzipped();
      }
    }
    if (etag != null) {
      header.accept("ETag", "W/" + etag);
      String known = asked.apply("If-None-Match");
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
