/** Plans for ranks that each know only their own part of a launch. */
@NullMarked
package org.zesd.internal.server.placement;

import org.jspecify.annotations.NullMarked;
