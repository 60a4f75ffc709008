/** Keeps one probe at work, and tells a listener what it finds. */
@NullMarked
package org.zesd.internal.server.supervisor;

import org.jspecify.annotations.NullMarked;
