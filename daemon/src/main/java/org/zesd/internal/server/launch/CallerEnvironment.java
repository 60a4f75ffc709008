package org.zesd.internal.server.launch;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.zesd.internal.model.DeviceSelector;
import org.zesd.internal.model.Hierarchy;
import org.zesd.internal.model.JobView;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;

/**
 * Works out which GPUs a process can use, from what it sees. A client passes its variables on under
 * their own names, with the render nodes that it may open, and leaves the rules to us.
 */
public record CallerEnvironment(Variables variables, Snapshot node) {
  public static final List<String> PARAMETERS =
      List.of(
          "render_nodes",
          "ZESD_VISIBLE",
          "ZE_AFFINITY_MASK",
          "ZE_FLAT_DEVICE_HIERARCHY",
          "ZE_ENABLE_PCI_ID_DEVICE_ORDER",
          "ONEAPI_DEVICE_SELECTOR",
          "ZESD_RANK_DEVICE",
          "GPU_DEVICE_ORDINAL",
          "has_render_nodes",
          "SLURM_GPUS_ON_NODE",
          "SLURM_GRES_FLAGS",
          "SLURMD_NODENAME",
          "ZESD_SLURM_GPUS",
          "slurm_grant",
          "slurm_numbers",
          "slurm_gpus",
          "slurm_fault");

  public JobView job() {
    Snapshot seen = seen();
    if (variables.text("ZE_ENABLE_PCI_ID_DEVICE_ORDER").equals(Optional.of("1"))) {
      seen = seen.inPciOrder();
    }
    Set<String> mask = variables.mask("ZE_AFFINITY_MASK");
    SlurmGpus slurm = slurm();
    JobView job =
        slurm.decides(mask)
            ? JobView.given(seen, hierarchy(Set.of()), slurm.targets(seen))
            : new JobView(seen, hierarchy(mask), mask);
    // With neither a hierarchy nor a mask that needs COMPOSITE, the driver shows tiles.
    Hierarchy counting = hierarchy(mask.isEmpty() ? Set.of("0") : mask);
    return selector().map(selector -> narrowed(job, selector, counting)).orElse(job);
  }

  /** As a framework numbers them. PyTorch leaves out an integrated GPU beside a card. */
  public List<Target> numbered() {
    Set<String> mask = variables.mask("ZE_AFFINITY_MASK");
    List<Target> shown = job().shown(hierarchy(mask.isEmpty() ? Set.of("0") : mask));
    List<Target> discrete =
        shown.stream().filter(target -> !target.device().identity().integrated()).toList();
    return discrete.isEmpty() ? shown : discrete;
  }

  Optional<DeviceSelector> selector() {
    try {
      return variables.text("ONEAPI_DEVICE_SELECTOR").map(DeviceSelector::new);
    } catch (IllegalArgumentException e) {
      throw Rejection.badValue("ONEAPI_DEVICE_SELECTOR: " + e.getMessage());
    }
  }

  private static JobView narrowed(JobView job, DeviceSelector selector, Hierarchy counting) {
    List<Target> selected;
    try {
      selected = selector.select(job.shown(counting));
    } catch (IllegalArgumentException e) {
      throw Rejection.conflict("ONEAPI_DEVICE_SELECTOR: " + e.getMessage());
    }
    if (selected.isEmpty()) {
      throw Rejection.conflict("ONEAPI_DEVICE_SELECTOR leaves this process no Intel GPU");
    } else if (selector.counts() && !job.snapshot().numbering().hiddenCards().isEmpty()) {
      throw Rejection.conflict("ONEAPI_DEVICE_SELECTOR counts a card that zesd cannot read");
    }
    return selector.counts() ? JobView.given(job.snapshot(), job.hierarchy(), selected) : job;
  }

  SlurmGpus slurm() {
    return new SlurmGpus(variables, node);
  }

  private Snapshot seen() {
    String source = variables.text("ZESD_VISIBLE").isPresent() ? "ZESD_VISIBLE" : "render_nodes";
    Optional<String> nodes = variables.text(source);
    if (nodes.isPresent() && !nodes.get().isEmpty()) {
      return node.only(NamedDevices.visible(variables.items(source), node));
    } else if (nodes.isPresent() && !isOnlyATrial() && !node.devices().isEmpty()) {
      throw Rejection.conflict(
          "this process may open no render node in /dev/dri, so it has no GPU");
    }
    return node;
  }

  /**
   * On a machine that has no render node at all, nothing can keep a process from a simulated card.
   */
  private boolean isOnlyATrial() {
    return node.probe().simulated() && variables.text("has_render_nodes").equals(Optional.of("no"));
  }

  /** Flux drops Slurm's variables but for these two, in which Slurm means whole cards. */
  private boolean isSlurmsMask(Set<String> mask) {
    return mask.equals(variables.items("GPU_DEVICE_ORDINAL"));
  }

  private Hierarchy hierarchy(Set<String> mask) {
    return switch (variables.text("ZE_FLAT_DEVICE_HIERARCHY").orElse("")) {
      case "COMPOSITE" -> Hierarchy.COMPOSITE;
      case "FLAT", "COMBINED" -> Hierarchy.FLAT;
      case "" ->
          mask.isEmpty() || isSlurmsMask(mask) || mask.stream().anyMatch(item -> item.contains("."))
              ? Hierarchy.COMPOSITE
              : Hierarchy.FLAT;
      default ->
          throw Rejection.badValue("ZE_FLAT_DEVICE_HIERARCHY must be FLAT, COMPOSITE or COMBINED");
    };
  }
}
