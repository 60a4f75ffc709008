package org.zesd.internal.server.http;

import io.javalin.http.Context;
import java.util.function.Function;

/** A path that is served for GET and HEAD. Its function may throw a {@link Refusal}. */
public record Endpoint(String path, Function<Context, Answer> answer) {}
