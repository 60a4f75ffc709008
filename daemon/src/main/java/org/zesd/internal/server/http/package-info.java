/** Listeners, TLS, the token and quotas. It knows no GPU. */
@NullMarked
package org.zesd.internal.server.http;

import org.jspecify.annotations.NullMarked;
