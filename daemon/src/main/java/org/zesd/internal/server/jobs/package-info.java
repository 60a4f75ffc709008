/** Learns which job holds which device. */
@NullMarked
package org.zesd.internal.server.jobs;

import org.jspecify.annotations.NullMarked;
