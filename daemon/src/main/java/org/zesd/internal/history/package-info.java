/** The last ten minutes of snapshots, in primitive arrays. */
@NullMarked
package org.zesd.internal.history;

import org.jspecify.annotations.NullMarked;
