/** A week of each card's readings, in the data folder. */
@NullMarked
package org.zesd.internal.server.history;

import org.jspecify.annotations.NullMarked;
