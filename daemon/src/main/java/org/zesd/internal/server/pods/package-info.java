/** Learns from the kubelet which pod holds which device. */
@NullMarked
package org.zesd.internal.server.pods;

import org.jspecify.annotations.NullMarked;
