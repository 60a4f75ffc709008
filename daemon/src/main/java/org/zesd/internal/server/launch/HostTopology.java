package org.zesd.internal.server.launch;

import org.zesd.internal.model.NodeTopology;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Snapshot;

/** The host topology, for what cannot be done without it. */
public final class HostTopology {
  private HostTopology() {}

  public static NodeTopology of(Snapshot snapshot) {
    if (snapshot.export() == null) {
      throw new Rejection(
          Rejection.Kind.NOT_NOW,
          snapshot.problem(ProblemCode.NO_HOST_TOPOLOGY).map(Problem::detail).orElse(""));
    }
    return snapshot.export();
  }
}
