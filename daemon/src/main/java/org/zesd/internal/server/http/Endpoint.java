package org.zesd.internal.server.http;

import io.javalin.http.Context;
import java.util.function.Function;

/**
 * A path that is served for GET and HEAD, or else only for POST with a body. Its function may throw
 * a {@link Refusal}.
 */
public record Endpoint(String path, boolean takesBody, Function<Context, Answer> answer) {}
