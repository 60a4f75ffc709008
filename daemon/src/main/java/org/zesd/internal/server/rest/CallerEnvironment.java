package org.zesd.internal.server.rest;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.zesd.internal.model.DeviceSelector;
import org.zesd.internal.model.Hierarchy;
import org.zesd.internal.model.JobView;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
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
          "ONEAPI_DEVICE_SELECTOR",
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
    Set<String> mask = Query.mask(query.text("ZE_AFFINITY_MASK").orElse(""));
    SlurmGrant slurm = new SlurmGrant(query);
    JobView job =
        slurm.decides(mask)
            ? JobView.given(seen, hierarchy(query, Set.of()), slurm.targets(seen))
            : new JobView(seen, hierarchy(query, mask), mask);
    // With neither a hierarchy nor a mask that needs COMPOSITE, the driver shows tiles.
    Hierarchy counting = hierarchy(query, mask.isEmpty() ? Set.of("0") : mask);
    return selector(query).map(selector -> narrowed(job, selector, counting)).orElse(job);
  }

  static Optional<DeviceSelector> selector(Query query) {
    try {
      return query.text("ONEAPI_DEVICE_SELECTOR").map(DeviceSelector::new);
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, "ONEAPI_DEVICE_SELECTOR: " + e.getMessage());
    }
  }

  private static JobView narrowed(JobView job, DeviceSelector selector, Hierarchy counting) {
    List<Target> selected;
    try {
      selected = selector.select(job.shown(counting));
    } catch (IllegalArgumentException e) {
      throw new Refusal(409, "ONEAPI_DEVICE_SELECTOR: " + e.getMessage());
    }
    if (selected.isEmpty()) {
      throw new Refusal(409, "ONEAPI_DEVICE_SELECTOR leaves this process no Intel GPU");
    } else if (selector.counts() && !job.snapshot().numbering().hiddenCards().isEmpty()) {
      throw new Refusal(409, "ONEAPI_DEVICE_SELECTOR counts a card that zesd cannot read");
    }
    return selector.counts() ? JobView.given(job.snapshot(), job.hierarchy(), selected) : job;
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

  private static Hierarchy hierarchy(Query query, Set<String> mask) {
    return switch (query.text("ZE_FLAT_DEVICE_HIERARCHY").orElse("")) {
      case "COMPOSITE" -> Hierarchy.COMPOSITE;
      case "FLAT", "COMBINED" -> Hierarchy.FLAT;
      case "" ->
          mask.isEmpty() || mask.stream().anyMatch(item -> item.contains("."))
              ? Hierarchy.COMPOSITE
              : Hierarchy.FLAT;
      default ->
          throw new Refusal(400, "ZE_FLAT_DEVICE_HIERARCHY must be FLAT, COMPOSITE or COMBINED");
    };
  }
}
