package org.zesd.internal.server.sampler;

import org.zesd.internal.model.Snapshot;

/**
 * An output that is told of new snapshots. It is called on a thread of its own, so it may block; if
 * it falls behind, it misses snapshots and delays nothing.
 */
public interface SnapshotSink {
  void accept(Snapshot snapshot);

  /** Called on the sampler's thread, so it must not block. It spares an idle sink the wake-up. */
  default boolean wants(Snapshot snapshot) {
    return true;
  }
}
