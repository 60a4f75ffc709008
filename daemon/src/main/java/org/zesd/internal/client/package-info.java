/** Finds the daemon, asks it, and gives its replies as records. */
@NullMarked
package org.zesd.internal.client;

import org.jspecify.annotations.NullMarked;
