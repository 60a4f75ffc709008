package org.zesd.internal.probe;

import com.sun.jna.NativeLibrary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.zesd.internal.Problem;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.Result;
import org.zesd.topology.PciAddress;

/** Tells why Level Zero found nothing. It answers UNINITIALIZED whatever the cause. */
final class Diagnosis {
  private static final String INTEL_DRIVERS = "libze_intel_gpu.so.1,libze_intel_gpu_legacy1.so.1";

  private final Sysfs sysfs;
  private final List<String> drivers;

  Diagnosis(Sysfs sysfs, Map<String, String> environment) {
    this.sysfs = sysfs;
    this.drivers =
        List.of(environment.getOrDefault("ZE_ENABLE_ALT_DRIVERS", INTEL_DRIVERS).split(",", -1));
  }

  List<Problem> explain(LevelZeroException failure) {
    if (failure.result() == Result.LOADER_MISSING) {
      return List.of(
          Problem.of(
              "no_loader",
              "the Level Zero loader cannot be loaded ("
                  + failure.getMessage()
                  + "); install libze1 or level-zero, or name it with --loader"));
    }
    return explain();
  }

  List<Problem> explain() {
    List<Problem> problems = new ArrayList<>();
    if (drivers.stream().noneMatch(Diagnosis::canLoad)) {
      problems.add(
          Problem.of(
              "no_driver",
              "no Level Zero driver can be loaded ("
                  + drivers.get(0)
                  + "); install libze-intel-gpu1 or intel-level-zero-gpu"));
    }
    List<PciAddress> gpus = sysfs.intelGpus();
    if (gpus.isEmpty()) {
      problems.add(Problem.of("no_gpu", "the PCI bus has no Intel GPU"));
    }
    for (PciAddress gpu : gpus) {
      accessProblem(gpu).ifPresent(problems::add);
    }
    return problems;
  }

  private Optional<Problem> accessProblem(PciAddress gpu) {
    Optional<String> name = sysfs.drmNode(gpu, "renderD");
    if (name.isEmpty()) {
      return Optional.of(
          Problem.of(
              "no_kernel_driver",
              "the GPU at " + gpu + " has no render node; load the i915 or xe kernel driver"));
    }
    Path node = sysfs.deviceFile(name.get());
    if (!Files.exists(node)) {
      return Optional.of(
          Problem.of("no_permission", node + " is not visible here; pass it into the container"));
    }
    return Files.isReadable(node) && Files.isWritable(node)
        ? Optional.empty()
        : Optional.of(
            Problem.of(
                "no_permission",
                node + " cannot be opened; run as root, or join the render group"));
  }

  private static boolean canLoad(String library) {
    try {
      NativeLibrary.getInstance(library);
      return true;
    } catch (UnsatisfiedLinkError e) {
      return false;
    }
  }
}
