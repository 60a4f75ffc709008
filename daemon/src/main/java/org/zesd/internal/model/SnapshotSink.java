package org.zesd.internal.model;

/**
 * An output that is told of new snapshots. It is called on a thread of its own, so it may block; if
 * it falls behind, it misses snapshots and delays nothing.
 */
public interface SnapshotSink {
  void accept(Snapshot snapshot);

  /** How many snapshots may wait for it. It is asked once. */
  default int backlog() {
    return 1;
  }
}
