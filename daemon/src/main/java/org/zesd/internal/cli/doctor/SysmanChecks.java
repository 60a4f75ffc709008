package org.zesd.internal.cli.doctor;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.client.Inventory;
import org.zesd.internal.client.Status;
import org.zesd.internal.client.Telemetry;
import org.zesd.internal.model.HealthReason;
import org.zesd.internal.model.InitAttempt;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.readings.Group;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.os.Sysfs;
import org.zesd.internal.os.Text;
import org.zesd.topology.PciAddress;

/** The links that only Level Zero's answers show: loader, runtime, privileges and the fabric. */
public final class SysmanChecks {
  private static final String NEWER_RUNTIME =
      "install a newer Intel compute runtime (libze-intel-gpu1 or intel-level-zero-gpu)";

  private final Evidence evidence;
  private final List<CheckResult> results = new ArrayList<>();

  private SysmanChecks(Evidence evidence) {
    this.evidence = evidence;
  }

  /** Takes the checks of the same machine's kernel, if there are any. */
  static List<CheckResult> of(Evidence evidence, @Nullable KernelChecks kernel, Sysfs sysfs) {
    SysmanChecks checks = new SysmanChecks(evidence);
    checks.problems(kernel);
    checks.versions();
    if (kernel != null) {
      checks.unlisted(kernel.sound());
    }
    if (!evidence.devices().isEmpty()) {
      checks.results.add(
          CheckResult.ok(
              "Sysman",
              CheckResult.count(evidence.devices().size(), "device")
                  + ", in init mode "
                  + evidence.status().initMode()));
      checks.libraries();
      checks.privileges();
      checks.errorsOverNetlink();
      checks.fabric(kernel == null || sysfs.hasFabricDriver());
      checks.health(kernel != null);
    }
    return checks.results;
  }

  private void problems(@Nullable KernelChecks kernel) {
    boolean kernelExplains = kernel != null && kernel.sound().isEmpty();
    for (Status.Entry problem : evidence.status().problems()) {
      // The checks of the kernel find these too, and know more about them.
      boolean explained =
          (kernelExplains
                  && problem.hasCode(
                      ProblemCode.NO_GPU,
                      ProblemCode.NO_KERNEL_DRIVER,
                      ProblemCode.NO_PERMISSION,
                      ProblemCode.INIT_FAILED))
              || (kernel != null
                  && problem.hasCode(ProblemCode.DEVICE_MISSING)
                  && problem.device() != null);
      if (!explained) {
        Optional<ProblemCode> code = ProblemCode.named(problem.code());
        results.add(
            new CheckResult(
                problem.hasCode(ProblemCode.NO_LOADER, ProblemCode.OLD_LOADER)
                    ? "loader"
                    : problem.hasCode(ProblemCode.NO_DRIVER, ProblemCode.INIT_FAILED)
                        ? "runtime"
                        : "daemon",
                code.filter(ProblemCode::isFatal).isPresent()
                    ? CheckResult.State.FAILURE
                    : CheckResult.State.WARNING,
                problem.line(),
                code.map(ProblemCode::fix).orElse("see the daemon's log")));
      }
    }
  }

  private void versions() {
    String cost = ", so cards on the xe kernel driver cannot be read";
    if (evidence.status().problems().stream()
        .anyMatch(problem -> problem.hasCode(ProblemCode.OLD_LOADER))) {
      return;
    } else if (evidence.status().zesInitMet(InitAttempt.Obstacle.OLD_LOADER)) {
      results.add(
          CheckResult.warning(
              "loader",
              "it is older than 1.9 and has no zesInit" + cost,
              ProblemCode.OLD_LOADER.fix()));
    } else if (evidence.status().zesInitMet(InitAttempt.Obstacle.OLD_DRIVER)) {
      results.add(
          CheckResult.warning(
              "runtime",
              "it is too old for zesInit, which works from 23.26" + cost,
              NEWER_RUNTIME));
    }
  }

  private void unlisted(List<PciAddress> sound) {
    if (evidence.status().problems().stream()
        .anyMatch(
            problem ->
                problem.hasCode(
                    ProblemCode.NO_LOADER,
                    ProblemCode.OLD_LOADER,
                    ProblemCode.NO_DRIVER,
                    ProblemCode.NO_PERMISSION,
                    ProblemCode.DEVICE_UNREADABLE,
                    ProblemCode.DEVICE_LOST))) {
      return;
    }
    for (PciAddress gpu : sound) {
      if (!evidence.addresses().contains(gpu.toString())) {
        results.add(
            CheckResult.failure(
                "runtime",
                gpu
                    + ": the kernel drives it and Level Zero does not list it; most likely the runtime is too old for the card",
                NEWER_RUNTIME + "; a daemon in a container sees only the cards that it is given"));
      }
    }
  }

  private void libraries() {
    Status status = evidence.status();
    if (status.lacks("libigsc")) {
      results.add(
          CheckResult.warning(
              "libraries",
              "libigsc does not load, so ECC, firmware versions, and a Max's memory health and errors are not read",
              "install libigsc1 (Debian) or intel-gsc, and reload zesd"));
    }
    if (status.lacks("libnl-genl")) {
      results.add(
          CheckResult.warning(
              "libraries",
              "libnl-genl does not load, so Xe Link is not read",
              "install libnl-genl-3-200 (Debian) or libnl3, and reload zesd"));
    }
    if (!status.lacks("libigsc") && !status.lacks("libnl-genl") && !evidence.isSimulated()) {
      results.add(
          CheckResult.ok("libraries", "libigsc and libnl-genl load where these cards need them"));
    }
  }

  private void privileges() {
    Set<String> forbidden = new LinkedHashSet<>();
    for (Reading reading : Reading.ALL) {
      if (reading.declaration().group() == Group.NONE
          && evidence.telemetry().stream()
              .anyMatch(
                  device ->
                      device
                          .unavailable()
                          .getOrDefault(reading.declaration().field(), "")
                          .equals("forbidden"))) {
        forbidden.add(reading.domain().flag());
      }
    }
    results.add(
        forbidden.isEmpty()
            ? CheckResult.ok("privileges", "the driver refuses no reading")
            : CheckResult.warning(
                "privileges",
                "forbidden: " + String.join(", ", forbidden),
                "run zesd as root, with sudo or as the packages' service. A container also needs CAP_SYS_ADMIN and /dev/mei*"));
  }

  /** Crescent Island's errors come over netlink, and its driver takes a refusal for having none. */
  private void errorsOverNetlink() {
    Set<String> cards =
        evidence.devices().stream()
            .filter(card -> String.valueOf(card.pciDeviceId()).matches("0x67(4[c-f]|50)"))
            .map(Inventory.Card::id)
            .collect(Collectors.toSet());
    if (evidence.telemetry().stream()
        .anyMatch(
            card ->
                cards.contains(card.id())
                    && "unsupported".equals(card.unavailable().get("ras_uncorrectable_errors")))) {
      results.add(
          CheckResult.warning(
              "errors",
              "a Crescent Island card gives no error counts, for which the probe needs CAP_NET_ADMIN",
              "run systemctl edit zesd-probe@, and add CapabilityBoundingSet=CAP_NET_ADMIN under [Service]; in the chart, set gpu.netAdmin"));
    }
  }

  private void fabric(boolean hasDriver) {
    Set<String> max =
        evidence.devices().stream()
            .filter(
                device ->
                    !device.virtualFunction()
                        && GpuFamily.of(String.valueOf(device.pciDeviceId()))
                            .equals(Optional.of(GpuFamily.MAX)))
            .map(device -> device.id())
            .collect(Collectors.toSet());
    Map<String, List<String>> byReason = new TreeMap<>();
    for (Telemetry.Values device : evidence.telemetry()) {
      if (max.contains(device.id()) && device.answers()) {
        byReason
            .computeIfAbsent(
                device.unavailable().getOrDefault("fabric_ports", ""), reason -> new ArrayList<>())
            .add(device.id());
      }
    }
    String causes =
        (hasDriver ? "" : "sudo modprobe iaf, from Intel's out-of-tree driver; ")
            + "in a container, use the host's network";
    byReason.forEach(
        (reason, cards) ->
            results.add(
                switch (reason) {
                  case "" ->
                      CheckResult.ok(
                          "Xe Link", "ports on " + CheckResult.count(cards.size(), "Max card"));
                  case "disabled" ->
                      CheckResult.ok("Xe Link", "not checked, since --disable names fabric");
                  case "unsupported" ->
                      CheckResult.warning(
                          "Xe Link",
                          "Max cards with no fabric ports: " + String.join(", ", cards),
                          causes);
                  default ->
                      CheckResult.warning(
                          "Xe Link",
                          "the ports cannot be listed ("
                              + reason
                              + "): "
                              + String.join(", ", cards),
                          "see dmesg");
                }));
  }

  private void health(boolean knowsTheBars) {
    for (Telemetry.Values device : evidence.telemetry()) {
      Telemetry.Verdict health = device.verdict();
      List<String> reasons = new ArrayList<>(health.reasons());
      reasons.removeIf(reason -> knowsTheBars && reason.equals(Text.lower(HealthReason.SMALL_BAR)));
      if (device.answers() && !reasons.isEmpty()) {
        results.add(
            new CheckResult(
                "health",
                health.state().equals("warning")
                    ? CheckResult.State.WARNING
                    : CheckResult.State.FAILURE,
                device.id() + ": " + String.join(", ", reasons),
                "see zesd check, zesd top and dmesg"));
      }
    }
  }
}
