package org.zesd.internal.server.rest;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.zesd.internal.server.http.Answer;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.Refusal;

/** The status page and the API's description, each read from its jar when first asked for. */
final class StaticFiles {
  private static final String OURS = "/org/zesd/web/";
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final Set<String> UPLOT_ASSETS = Set.of("uPlot.iife.min.js", "uPlot.min.css");
  private static final Set<String> OUR_ASSETS =
      Set.of(
          "api.js",
          "cards.js",
          "chart.js",
          "charts.js",
          "choice.js",
          "details.js",
          "dom.js",
          "events.js",
          "feed.js",
          "history.js",
          "icon.svg",
          "jobs.js",
          "links.js",
          "main.js",
          "moment.js",
          "page.css",
          "past.js",
          "readings.js",
          "sockets.js",
          "summary.js",
          "theme.css",
          "words.js");

  /** Trusted types make the browser refuse any string as markup. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
          + "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
          + "require-trusted-types-for 'script'; trusted-types 'none'";

  private static final Map<String, Body> LOADED = new ConcurrentHashMap<>();

  private StaticFiles() {}

  static Answer page() {
    return file(OURS + "index.html");
  }

  static Answer openApi() {
    return file(OURS + "openapi.yaml");
  }

  static Answer asset(String name) {
    if (OUR_ASSETS.contains(name)) {
      return file(OURS + "assets/" + name);
    } else if (UPLOT_ASSETS.contains(name)) {
      return file(UPLOT + name);
    }
    throw new Refusal(404, "the status page has no such asset");
  }

  private static Answer file(String resource) {
    Body body = LOADED.computeIfAbsent(resource, StaticFiles::load);
    return context -> {
      context.header("Content-Security-Policy", POLICY);
      context.header("X-Content-Type-Options", "nosniff");
      // A browser must ask each time, or after an upgrade it would mix old modules with new.
      context.header("Cache-Control", "no-cache");
      return body.write(context);
    };
  }

  private static Body load(String resource) {
    try (InputStream in = StaticFiles.class.getResourceAsStream(resource)) {
      if (in == null) {
        throw new IllegalStateException("the installation lacks " + resource);
      }
      return new Body(contentType(resource), in.readAllBytes()).withEtag();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String contentType(String resource) {
    return switch (resource.substring(resource.lastIndexOf('.'))) {
      case ".html" -> "text/html;charset=utf-8";
      case ".css" -> "text/css;charset=utf-8";
      case ".js" -> "text/javascript;charset=utf-8";
      case ".svg" -> "image/svg+xml";
      case ".yaml" -> "application/yaml";
      default -> throw new IllegalArgumentException(resource);
    };
  }
}
