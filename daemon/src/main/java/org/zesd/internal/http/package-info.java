/** Serves the newest snapshot. No request causes a driver call, and no reader holds a thread. */
@NullMarked
package org.zesd.internal.http;

import org.jspecify.annotations.NullMarked;
