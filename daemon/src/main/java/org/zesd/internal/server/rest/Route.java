package org.zesd.internal.server.rest;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.server.http.Answer;
import org.zesd.internal.server.http.Body;

/**
 * One row of the table of routes. A reply is made anew for each request unless the route says that
 * it may be shared, and a route that shares cannot ask who is calling.
 *
 * @param parameters those that it takes; null for a route that ignores any, and answers before the
 *     first discovery has ended
 * @param variant tells apart the replies that one path and query can have
 * @param details whether a request wants the readings that rest until somebody does
 */
record Route(
    String path,
    @Nullable Set<String> parameters,
    Function<Query, ? extends Answer> answer,
    Sharing sharing,
    Function<Query, String> variant,
    boolean takesBody,
    Need need,
    Predicate<Query> details) {

  /** For how long one reply serves every caller who asks the same. */
  enum Sharing {
    NONE,
    SNAPSHOT,
    TOPOLOGY
  }

  static Route of(String path, Function<Query, ? extends Answer> answer, String... parameters) {
    return new Route(
        path,
        Set.of(parameters),
        answer,
        Sharing.NONE,
        query -> "",
        false,
        Need.NOTHING,
        query -> false);
  }

  static Route shared(
      Sharing sharing, String path, Function<Query, Body> body, String... parameters) {
    return new Route(
        path, Set.of(parameters), body, sharing, query -> "", false, Need.NOTHING, query -> false);
  }

  Route fromTheStart() {
    return new Route(path, null, answer, sharing, variant, takesBody, need, details);
  }

  Route varyingBy(Function<Query, String> key) {
    return new Route(path, parameters, answer, sharing, key, takesBody, need, details);
  }

  Route alsoTaking(List<String> more) {
    Set<String> all = new HashSet<>(requireNonNull(parameters));
    all.addAll(more);
    return new Route(path, all, answer, sharing, variant, takesBody, need, details);
  }

  Route needing(Need what) {
    return needing(what, query -> false);
  }

  Route needing(Need what, Predicate<Query> withDetails) {
    return new Route(path, parameters, answer, sharing, variant, takesBody, what, withDetails);
  }

  /** Its reply has all readings, unless the caller does without the details. */
  Route withAllReadings() {
    return alsoTaking(List.of("details")).needing(Need.WATCH, Query::wantsDetails);
  }

  /** It is asked by POST. */
  Route withBody() {
    return new Route(path, parameters, answer, sharing, variant, true, need, details);
  }
}
