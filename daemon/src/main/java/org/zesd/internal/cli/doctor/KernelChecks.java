package org.zesd.internal.cli.doctor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.zesd.internal.client.Telemetry;
import org.zesd.internal.model.Health;
import org.zesd.internal.model.HealthReason;
import org.zesd.internal.os.Sysfs;
import org.zesd.internal.text.Units;
import org.zesd.topology.PciAddress;

/** The links that sysfs and /dev show: the PCI bus, the kernel driver, the BAR, the render node. */
public final class KernelChecks {

  /** The kernels of RHEL and SLES have newer GPU drivers than their numbers say. */
  private static final Pattern BACKPORTS = Pattern.compile("\\.el[0-9]|-default$");

  private final Sysfs sysfs;
  private final List<Telemetry.Values> cards;
  private final List<CheckResult> results = new ArrayList<>();
  private final List<PciAddress> sound = new ArrayList<>();

  /**
   * Runs the checks.
   *
   * @param served the addresses that a running daemon serves, which it may open though we may not
   * @param cards what that daemon, or one on trial, reads of them
   */
  KernelChecks(Sysfs sysfs, Set<String> served, List<Telemetry.Values> cards) {
    this.sysfs = sysfs;
    this.cards = cards;
    List<PciAddress> gpus = sysfs.intelGpus();
    if (gpus.isEmpty()) {
      results.add(
          CheckResult.failure(
              "PCI bus",
              "there is no Intel GPU",
              "look for the card in lspci -d 8086:; a virtual machine needs it passed through. To try zesd without one: zesd --simulate aurora"));
      return;
    }
    results.add(CheckResult.ok("PCI bus", CheckResult.count(gpus.size(), "Intel GPU")));
    List<PciAddress> bound = check(gpus, "kernel driver", "bound", this::driver);
    List<PciAddress> refused = new ArrayList<>(bound.stream().filter(this::hasAMemoryBar).toList());
    refused.removeAll(check(refused, "memory BAR", "large enough", this::bar));
    sound.addAll(
        check(
            bound,
            "render node",
            "open to this user",
            gpu -> renderNode(gpu, served.contains(gpu.toString()))));
    sound.removeAll(refused);
    aspm(bound);
  }

  /** One line for all Arc cards, since one setting of the firmware is behind it. */
  private void aspm(List<PciAddress> gpus) {
    Map<String, List<String>> byState =
        gpus.stream()
            .filter(gpu -> sysfs.physicalFunction(gpu).isEmpty())
            .filter(
                gpu ->
                    family(gpu)
                        .filter(Set.of(GpuFamily.ALCHEMIST, GpuFamily.BATTLEMAGE)::contains)
                        .isPresent())
            .collect(
                Collectors.groupingBy(
                    sysfs::aspm, Collectors.mapping(PciAddress::toString, Collectors.toList())));
    String fix = "turn on Native ASPM, and L1 substates for the slot, in the firmware setup";
    if (byState.containsKey("0")) {
      results.add(
          CheckResult.warning(
              "ASPM",
              "off for " + String.join(", ", byState.get("0")) + ", so idle power is high",
              fix));
    } else if (!byState.isEmpty()) {
      results.add(
          CheckResult.ok(
              "ASPM",
              byState.containsKey("")
                  ? "unknown, as the kernel does not control it. If a card idles high, " + fix
                  : "on"));
    }
  }

  public List<CheckResult> results() {
    return results;
  }

  /** The GPUs with which the kernel side is in order, and that Level Zero should list. */
  public List<PciAddress> sound() {
    return sound;
  }

  /** Returns the GPUs that did not fail. */
  private List<PciAddress> check(
      List<PciAddress> gpus, String link, String good, Function<PciAddress, Optional<Flaw>> test) {
    List<PciAddress> passed = new ArrayList<>();
    int flawless = 0;
    for (PciAddress gpu : gpus) {
      Optional<Flaw> flaw = test.apply(gpu);
      flaw.ifPresent(
          found ->
              results.add(
                  new CheckResult(
                      link,
                      found.fatal() ? CheckResult.State.FAILURE : CheckResult.State.WARNING,
                      gpu + ": " + found.detail(),
                      found.fix())));
      flawless += flaw.isEmpty() ? 1 : 0;
      if (flaw.filter(Flaw::fatal).isEmpty()) {
        passed.add(gpu);
      }
    }
    if (flawless > 0) {
      results.add(CheckResult.ok(link, good + " on " + flawless + " of " + gpus.size()));
    }
    return passed;
  }

  private record Flaw(boolean fatal, String detail, String fix) {}

  private Optional<Flaw> driver(PciAddress gpu) {
    Optional<String> bound = sysfs.driver(gpu);
    if (sysfs.drmNode(gpu, "renderD").isPresent()) {
      return Optional.empty();
    } else if (bound.isPresent()) {
      return Optional.of(
          new Flaw(
              true,
              "it is bound to " + bound.get() + ", and has no render node",
              Set.of("i915", "xe").contains(bound.get())
                  ? "see dmesg; the firmware may be missing or waiting to be flashed"
                  : "unbind it from " + bound.get() + ", unless a virtual machine is to have it"));
    }
    return Optional.of(
        family(gpu)
            .map(this::unbound)
            .orElse(
                new Flaw(
                    true,
                    "no driver is bound",
                    "sudo modprobe i915 (or xe), and see dmesg; a new GPU needs a new kernel")));
  }

  private Flaw unbound(GpuFamily family) {
    String kernel = sysfs.kernelRelease();
    if (family.firstKernel == null) {
      return new Flaw(
          true,
          "no driver is bound, and " + family.title + " needs Intel's out-of-tree i915",
          "install intel-i915-dkms for kernel " + kernel + ", and reboot");
    }
    String modprobe =
        "sudo modprobe "
            + family.driver
            + ", and see dmesg; nomodeset and a blacklist both keep it out";
    if (!family.isTooNewFor(kernel)) {
      return new Flaw(true, "no driver is bound", modprobe);
    } else if (BACKPORTS.matcher(kernel).find()) {
      return new Flaw(
          true,
          "no driver is bound",
          modprobe
              + ". Else update to a release with the GPU drivers of Linux "
              + family.firstKernel);
    }
    return new Flaw(
        true,
        "kernel " + kernel + " is too old for " + family.title,
        "boot kernel " + family.firstKernel + " or newer");
  }

  private boolean hasAMemoryBar(PciAddress gpu) {
    return sysfs.memoryBarBytes(gpu) > 0
        && family(gpu).filter(family -> family.discrete).isPresent()
        && sysfs.physicalFunction(gpu).isEmpty();
  }

  /** A card that answers is judged by its health, so that the two agree. */
  private Optional<Flaw> bar(PciAddress gpu) {
    long bytes = sysfs.memoryBarBytes(gpu);
    Optional<Telemetry.Values> card =
        cards.stream()
            .filter(each -> each.answers() && gpu.toString().equals(each.bdf()))
            .findAny();
    if (bytes >= Health.SMALLEST_CARD_BYTES
        && card.filter(each -> each.has(HealthReason.SMALL_BAR)).isEmpty()) {
      return Optional.empty();
    }
    boolean isOnXe = sysfs.driver(gpu).filter("xe"::equals).isPresent();
    String memory =
        card.map(Telemetry.Values::memorySizeBytes)
            .map(size -> " for " + Units.bytes(size) + " of memory")
            .orElse("");
    return Optional.of(
        new Flaw(
            isOnXe && card.isEmpty(),
            "a small BAR of "
                + Units.bytes((double) bytes)
                + memory
                + (isOnXe
                    ? ", with which Intel's runtime may refuse a card on xe"
                    : ", which slows the card"),
            HealthReason.SMALL_BAR_FIX));
  }

  private Optional<Flaw> renderNode(PciAddress gpu, boolean served) {
    Path node = sysfs.deviceFile(sysfs.drmNode(gpu, "renderD").orElse("renderD"));
    String cost = served ? "; zesd serves it, but this user's own programs cannot use it" : "";
    // A server whose probe runs apart is not meant to have the GPUs.
    if (served && System.getenv("ZESD_PROBE_SOCKET") != null) {
      return Optional.empty();
    } else if (!Files.exists(node)) {
      return Optional.of(
          new Flaw(
              !served, node + " is not visible here" + cost, "pass /dev/dri into the container"));
    } else if (Files.isReadable(node) && Files.isWritable(node)) {
      return Optional.empty();
    }
    return Optional.of(new Flaw(!served, node + " cannot be opened" + cost, accessAdvice(node)));
  }

  private static String accessAdvice(Path node) {
    try {
      String group = Files.readAttributes(node, PosixFileAttributes.class).group().getName();
      return group.equals("root")
          ? "give the node to the render group, with mode 0660, and join that group"
          : "join its group: sudo usermod -aG "
              + group
              + " $USER, and log in again. In a job, ask the scheduler for the GPU";
    } catch (IOException e) {
      return "join the render group, and log in again";
    }
  }

  private Optional<GpuFamily> family(PciAddress gpu) {
    return GpuFamily.of(sysfs.deviceId(gpu));
  }
}
