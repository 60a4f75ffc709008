/**
 * JSON through Jackson. Writing streams, so that the server loads no data binding; reading gives
 * records.
 */
@NullMarked
package org.zesd.internal.json;

import org.jspecify.annotations.NullMarked;
