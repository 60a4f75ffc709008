package org.zesd.internal.server.rest;

import java.util.List;
import java.util.Optional;
import org.zesd.internal.model.Hierarchy;
import org.zesd.internal.model.JobView;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.server.http.Refusal;

/**
 * Works out which GPUs a process can use, from what it sees. A client passes its variables on under
 * their own names, with the render nodes that it may open, and leaves the rules to us.
 */
final class CallerEnvironment {
  static final List<String> PARAMETERS =
      List.of(
          "render_nodes",
          "ZESD_VISIBLE",
          "ZE_AFFINITY_MASK",
          "ZE_FLAT_DEVICE_HIERARCHY",
          "ZE_ENABLE_PCI_ID_DEVICE_ORDER",
          "ZESD_RANK_DEVICE",
          "GPU_DEVICE_ORDINAL",
          "slurm_numbers",
          "slurm_gpus",
          "slurm_fault");

  private CallerEnvironment() {}

  static JobView job(Query query) {
    Snapshot seen = seen(query);
    if (query.text("ZE_ENABLE_PCI_ID_DEVICE_ORDER").equals(Optional.of("1"))) {
      seen = seen.inPciOrder();
    }
    String mask = query.text("ZE_AFFINITY_MASK").orElse("");
    SlurmGrant slurm = new SlurmGrant(query);
    return slurm.decides(Query.mask(mask))
        ? JobView.given(seen, hierarchy(query, ""), slurm.targets(seen))
        : new JobView(seen, hierarchy(query, mask), Query.mask(mask));
  }

  private static Snapshot seen(Query query) {
    Snapshot node = query.snapshot();
    Optional<String> nodes = query.text("ZESD_VISIBLE").or(() -> query.text("render_nodes"));
    if (nodes.isPresent() && !nodes.get().isEmpty()) {
      return node.only(query.visible(nodes.get()));
    } else if (nodes.isPresent() && !node.probe().simulated() && !node.devices().isEmpty()) {
      throw new Refusal(409, "this process may open no render node in /dev/dri, so it has no GPU");
    }
    return node; // Simulated devices need no render node.
  }

  private static Hierarchy hierarchy(Query query, String mask) {
    return switch (query.text("ZE_FLAT_DEVICE_HIERARCHY").orElse("")) {
      case "COMPOSITE" -> Hierarchy.COMPOSITE;
      case "FLAT", "COMBINED" -> Hierarchy.FLAT;
      case "" -> mask.isEmpty() || mask.contains(".") ? Hierarchy.COMPOSITE : Hierarchy.FLAT;
      default ->
          throw new Refusal(400, "ZE_FLAT_DEVICE_HIERARCHY must be FLAT, COMPOSITE or COMBINED");
    };
  }
}
