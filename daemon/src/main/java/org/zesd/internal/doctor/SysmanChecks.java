package org.zesd.internal.doctor;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.json.Json;
import org.zesd.internal.probe.Sysfs;
import org.zesd.internal.readings.Group;
import org.zesd.internal.readings.Reading;
import org.zesd.topology.PciAddress;

/** The links that only Level Zero's answers show: loader, runtime, privileges and the fabric. */
public final class SysmanChecks {
  private static final String NEWER_RUNTIME =
      "install a newer Intel compute runtime (libze-intel-gpu1 or intel-level-zero-gpu)";

  /** The kernel checks find these too, and know more about them. */
  private static final Set<String> OF_THE_KERNEL =
      Set.of("no_gpu", "no_kernel_driver", "no_permission");

  private static final Set<String> FATAL =
      Set.of(
          "no_loader",
          "no_driver",
          "no_gpu",
          "no_kernel_driver",
          "no_permission",
          "init_failed",
          "device_unreadable",
          "device_lost",
          "device_missing",
          "probe_restarting");

  private static final Map<String, String> FIXES =
      Map.of(
          "init_failed",
          NEWER_RUNTIME + "; under systemd, see journalctl -u 'zesd*'",
          "device_unreadable",
          NEWER_RUNTIME + " and loader",
          "device_lost",
          "see dmesg; the card may need a reset or a reboot",
          "device_missing",
          "search dmesg for the address, and compare lspci -d 8086: with any --expect-devices",
          "no_fabric_ports",
          "wait for the Xe Link firmware, and see dmesg; in a container, use the host's network",
          "call_set_aside",
          NEWER_RUNTIME + ", or leave the domain out with --disable",
          "probe_restarting",
          NEWER_RUNTIME + ", and see dmesg",
          "probe_stuck",
          "see dmesg; only a reboot frees a process that is stuck in the kernel");

  private final Evidence evidence;
  private final List<Finding> findings = new ArrayList<>();

  private SysmanChecks(Evidence evidence) {
    this.evidence = evidence;
  }

  /** Takes the checks of the same machine's kernel, if there are any. */
  public static List<Finding> of(Evidence evidence, @Nullable KernelChecks kernel, Sysfs sysfs) {
    SysmanChecks checks = new SysmanChecks(evidence);
    checks.problems(kernel);
    checks.versions();
    if (kernel != null) {
      checks.unlisted(kernel.sound());
    }
    if (!evidence.devices().isEmpty()) {
      checks.findings.add(
          Finding.ok(
              "Sysman",
              Finding.count(evidence.devices().size(), "device")
                  + ", in init mode "
                  + evidence.status().get("init_mode").text("")));
      checks.libraries();
      checks.privileges();
      checks.fabric(kernel == null || sysfs.hasFabricDriver());
      checks.health();
    }
    return checks.findings;
  }

  private void problems(@Nullable KernelChecks kernel) {
    boolean kernelExplains = kernel != null && kernel.sound().isEmpty();
    for (Json problem : evidence.status().get("problems").items()) {
      String code = problem.get("code").text("");
      if (kernel != null && code.equals("device_missing") && !problem.get("device").isNull()) {
        continue; // The checks of each card on the bus say more.
      }
      String[] causeAndFix = problem.get("detail").text("").split("; (?=[^;)]*$)", 2);
      boolean ownFix = FIXES.containsKey(code) || causeAndFix.length == 1;
      if (!kernelExplains || !(OF_THE_KERNEL.contains(code) || code.equals("init_failed"))) {
        findings.add(
            new Finding(
                switch (code) {
                  case "no_loader" -> "loader";
                  case "no_driver", "init_failed" -> "runtime";
                  default -> "daemon";
                },
                FATAL.contains(code) ? Finding.State.FAILURE : Finding.State.WARNING,
                code + ": " + (ownFix ? problem.get("detail").text("") : causeAndFix[0]),
                ownFix
                    ? FIXES.getOrDefault(
                        code, "see the daemon's log, and Problems in docs/configuration.md")
                    : causeAndFix[1]));
      }
    }
  }

  private void versions() {
    String answer = evidence.answerOf("zes");
    String cost = ", so cards on the xe kernel driver cannot be read";
    if (answer.contains("has no zesInit")) {
      findings.add(
          Finding.warning(
              "loader",
              "it is older than 1.9 and has no zesInit" + cost,
              "install a newer libze1 or level-zero"));
    } else if (answer.contains("UNSUPPORTED_FEATURE") || answer.contains("UNSUPPORTED_VERSION")) {
      findings.add(
          Finding.warning(
              "runtime",
              "it is too old for zesInit, which works from 23.26" + cost,
              NEWER_RUNTIME));
    }
  }

  private void unlisted(List<PciAddress> sound) {
    if (findings.stream()
        .anyMatch(
            finding ->
                finding
                    .detail()
                    .matches(
                        "(no_loader|no_driver|no_permission|device_unreadable|device_lost):.*"))) {
      return;
    }
    for (PciAddress gpu : sound) {
      if (!evidence.addresses().contains(gpu.toString())) {
        findings.add(
            Finding.failure(
                "runtime",
                gpu
                    + ": the kernel drives it and Level Zero does not list it; most likely the runtime is too old for the card",
                NEWER_RUNTIME + "; a daemon in a container sees only the cards that it is given"));
      }
    }
  }

  private void libraries() {
    List<String> missing =
        evidence.status().get("missing_libraries").items().stream()
            .map(name -> name.text(""))
            .toList();
    if (missing.contains("libigsc")) {
      findings.add(
          Finding.warning(
              "libraries",
              "libigsc does not load, so ECC, firmware versions, and a Max's memory health and errors are not read",
              "install libigsc1 (Debian) or intel-gsc, and reload zesd"));
    }
    if (missing.contains("libnl-genl")) {
      findings.add(
          Finding.warning(
              "libraries",
              "libnl-genl does not load, so Xe Link is not read",
              "install libnl-genl-3-200 (Debian) or libnl3, and reload zesd"));
    }
    if (missing.isEmpty() && !evidence.isSimulated()) {
      findings.add(
          Finding.ok("libraries", "libigsc and libnl-genl load where these cards need them"));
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
                          .get("unavailable")
                          .get(reading.declaration().field())
                          .text("")
                          .equals("forbidden"))) {
        forbidden.add(reading.domain().flag());
      }
    }
    findings.add(
        forbidden.isEmpty()
            ? Finding.ok("privileges", "the driver refuses no reading")
            : Finding.warning(
                "privileges",
                "forbidden: " + String.join(", ", forbidden),
                "run zesd as root with CAP_SYS_ADMIN and /dev/mei*, as the packages' service does"));
  }

  private void fabric(boolean hasDriver) {
    Set<String> max =
        evidence.devices().stream()
            .filter(
                device ->
                    !device.get("virtual_function").isTrue()
                        && GpuFamily.of(device.get("pci_device_id").text(""))
                            .equals(Optional.of(GpuFamily.MAX)))
            .map(device -> device.get("id").text(""))
            .collect(Collectors.toSet());
    Map<String, List<String>> byReason = new TreeMap<>();
    for (Json device : evidence.telemetry()) {
      if (max.contains(device.get("id").text("")) && device.get("up").isTrue()) {
        byReason
            .computeIfAbsent(
                device.get("unavailable").get("fabric_ports").text(""), reason -> new ArrayList<>())
            .add(device.get("id").text(""));
      }
    }
    String causes =
        (hasDriver ? "" : "sudo modprobe iaf, from Intel's out-of-tree driver; ")
            + "in a container, use the host's network";
    byReason.forEach(
        (reason, cards) ->
            findings.add(
                switch (reason) {
                  case "" ->
                      Finding.ok("Xe Link", "ports on " + Finding.count(cards.size(), "Max card"));
                  case "disabled" ->
                      Finding.ok("Xe Link", "not checked, since --disable names fabric");
                  case "unsupported" ->
                      Finding.warning(
                          "Xe Link",
                          "Max cards with no fabric ports: " + String.join(", ", cards),
                          causes);
                  default ->
                      Finding.warning(
                          "Xe Link",
                          "the ports cannot be listed ("
                              + reason
                              + "): "
                              + String.join(", ", cards),
                          "see dmesg");
                }));
  }

  private void health() {
    for (Json device : evidence.telemetry()) {
      Json health = device.get("health");
      if (device.get("up").isTrue() && !health.get("state").text("").equals("ok")) {
        findings.add(
            new Finding(
                "health",
                health.get("state").text("").equals("warning")
                    ? Finding.State.WARNING
                    : Finding.State.FAILURE,
                device.get("id").text("")
                    + ": "
                    + health.get("reasons").items().stream()
                        .map(reason -> reason.text(""))
                        .collect(joining(", ")),
                "see zesd top and dmesg"));
      }
    }
  }
}
