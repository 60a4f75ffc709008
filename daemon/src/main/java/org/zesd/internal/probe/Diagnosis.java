package org.zesd.internal.probe;

import com.sun.jna.NativeLibrary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.zesd.internal.model.Identity;
import org.zesd.internal.model.KernelFacts;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Unlisted;
import org.zesd.internal.os.Sysfs;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.Result;
import org.zesd.topology.PciAddress;

/** Tells what Level Zero has not found, and why. It is silent, or answers UNINITIALIZED. */
final class Diagnosis {
  private static final String INTEL_DRIVERS = "libze_intel_gpu.so.1,libze_intel_gpu_legacy1.so.1";

  private static final Set<String> GPU_DRIVERS = Set.of("i915", "xe");

  private static final String NONE_ON_THE_BUS = "the PCI bus has no Intel GPU";

  /** Where every integrated GPU is. */
  private static final PciAddress INTEGRATED = PciAddress.of(0, 0, 2, 0);

  private final Sysfs sysfs;
  private final List<String> drivers;

  Diagnosis(Sysfs sysfs, Map<String, String> environment) {
    this.sysfs = sysfs;
    this.drivers =
        List.of(environment.getOrDefault("ZE_ENABLE_ALT_DRIVERS", INTEL_DRIVERS).split(",", -1));
  }

  List<Problem> explain(LevelZeroException failure) {
    if (failure.result() == Result.LOADER_MISSING) {
      Problem noLoader =
          Problem.of(
              ProblemCode.NO_LOADER,
              "the Level Zero loader cannot be loaded ("
                  + failure.getMessage()
                  + "); install libze1 or level-zero, or name it with --loader");
      return sysfs.intelGpus().isEmpty()
          ? List.of(noLoader, Problem.of(ProblemCode.NO_GPU, NONE_ON_THE_BUS))
          : List.of(noLoader);
    }
    return explain();
  }

  List<Problem> explain() {
    List<Problem> problems = new ArrayList<>();
    if (drivers.stream().noneMatch(Diagnosis::canLoad)) {
      problems.add(
          Problem.of(
              ProblemCode.NO_DRIVER,
              "no Level Zero driver can be loaded ("
                  + drivers.get(0)
                  + "); install libze-intel-gpu1 or intel-level-zero-gpu"));
    }
    List<PciAddress> all = sysfs.intelGpus();
    List<PciAddress> gpus = all.stream().filter(gpu -> !isGivenAway(gpu)).toList();
    if (gpus.isEmpty()) {
      problems.add(
          Problem.of(
              ProblemCode.NO_GPU,
              all.isEmpty()
                  ? NONE_ON_THE_BUS
                  : "every Intel GPU is bound to another driver, such as vfio-pci"));
    }
    for (PciAddress gpu : gpus) {
      accessProblem(gpu).ifPresent(problems::add);
    }
    return problems;
  }

  /**
   * Holds the bus against the driver's list.
   *
   * @param unreadable the devices that the driver lists and will not identify
   */
  Unlisted unlisted(Set<String> listed, Map<PciAddress, Problem> unreadable) {
    List<Unlisted.Card> missing = new ArrayList<>();
    List<PciAddress> givenAway = new ArrayList<>();
    boolean mayAppear = false;
    for (PciAddress gpu : sysfs.intelGpus()) {
      if (listed.contains(gpu.toString())) {
        continue;
      }
      boolean bound = sysfs.drmNode(gpu, "renderD").isPresent();
      boolean hiddenFromUs = bound && accessProblem(gpu).isPresent();
      KernelFacts kernel = Discovery.kernelFacts(sysfs, gpu);
      mayAppear |= bound;
      if (isGivenAway(gpu)) {
        givenAway.add(gpu);
      } else if (!hiddenFromUs && kernel.physicalFunction() == null && !gpu.equals(INTEGRATED)) {
        String why = bound ? "Level Zero does not list it" : "has no render node";
        Problem problem =
            Problem.of(
                ProblemCode.DEVICE_MISSING, "the GPU at " + gpu + " is on the bus, but " + why);
        missing.add(
            new Unlisted.Card(
                Identity.unidentified(0, gpu, kernel), unreadable.getOrDefault(gpu, problem)));
      }
    }
    return new Unlisted(missing, givenAway, mayAppear);
  }

  private boolean isGivenAway(PciAddress gpu) {
    return sysfs.driver(gpu).filter(driver -> !GPU_DRIVERS.contains(driver)).isPresent();
  }

  /** The driver loads these two when it needs them, and without them leaves readings out. */
  static List<String> missingLibraries(List<Identity> devices) {
    List<Identity> cards =
        devices.stream()
            .filter(device -> GPU_DRIVERS.contains(device.kernel().driver()))
            .filter(device -> !device.integrated() && !device.isVirtual())
            .toList();
    List<String> missing = new ArrayList<>();
    if (!cards.isEmpty() && !canLoad("libigsc.so.1") && !canLoad("libigsc.so.0")) {
      missing.add("libigsc");
    }
    if (cards.stream().anyMatch(Identity::isMax) && !canLoad("libnl-genl-3.so.200")) {
      missing.add("libnl-genl");
    }
    return missing;
  }

  private Optional<Problem> accessProblem(PciAddress gpu) {
    Optional<String> name = sysfs.drmNode(gpu, "renderD");
    if (name.isEmpty()) {
      return Optional.of(
          Problem.of(
              ProblemCode.NO_KERNEL_DRIVER,
              "the GPU at " + gpu + " has no render node; load the i915 or xe kernel driver"));
    }
    Path node = sysfs.deviceFile(name.get());
    if (!Files.exists(node)) {
      return Optional.of(
          Problem.of(
              ProblemCode.NO_PERMISSION,
              node + " is not visible here; pass it into the container"));
    }
    return Files.isReadable(node) && Files.isWritable(node)
        ? Optional.empty()
        : Optional.of(
            Problem.of(
                ProblemCode.NO_PERMISSION,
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
