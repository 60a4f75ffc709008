package org.zesd.internal.server.http;

import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/**
 * Who is told of the server's work.
 *
 * @param answered takes a route and the status of its reply
 * @param refused takes the name of a limit that a caller has run into
 */
public record HttpObserver(ObjIntConsumer<String> answered, Consumer<String> refused) {
  /** Stands for the route of a request that reached none. */
  static final String NO_ROUTE = "none";
}
