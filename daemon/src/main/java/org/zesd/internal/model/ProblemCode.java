package org.zesd.internal.model;

import java.util.Optional;
import java.util.stream.Stream;
import org.zesd.internal.os.Text;

/** Every kind of problem, declared once. The manual's table and the doctor's advice follow this. */
public enum ProblemCode {
  NO_LOADER(
      true,
      "The Level Zero loader cannot be loaded.",
      "install libze1 or level-zero, or name it with --loader"),
  OLD_LOADER(
      true,
      "The Level Zero loader is older than 1.9, and a card on the xe kernel driver needs its `zesInit`.",
      "install a newer libze1 or level-zero"),
  NO_DRIVER(
      true,
      "Intel's Level Zero driver cannot be loaded.",
      "install libze-intel-gpu1 or intel-level-zero-gpu"),
  NO_GPU(
      true,
      "The PCI bus has no Intel GPU, or only ones that are bound to another driver.",
      "look for the card in lspci -k -d 8086:"),
  NO_KERNEL_DRIVER(
      true,
      "A GPU has no render node, so neither i915 nor xe has bound it.",
      "load the i915 or xe kernel driver"),
  NO_PERMISSION(
      true,
      "A render node is hidden from zesd, or zesd may not open it.",
      "run as root or in the render group, and pass /dev/dri into any container"),
  INIT_FAILED(
      true,
      "Level Zero failed, crashed or hung at its start. `init_attempts` has its answers.",
      "install a newer Intel compute runtime; under systemd, see journalctl -u 'zesd*'"),
  INIT_TIMED_OUT(
      false,
      "The probe that was to call `zesInit` ran out of time, as it can on a busy node. The legacy mode serves while `zesInit` is tried again, ever less often.",
      "if it lasts, install a newer Intel compute runtime, or pass --init legacy"),
  DEVICE_UNREADABLE(
      true,
      "The driver lists a device but will not identify it, as with an xe card in legacy mode, or it crashes or hangs when asked.",
      "install a newer Intel compute runtime and loader"),
  DEVICE_LOST(
      true,
      "A device no longer answers. It stays listed, with `up` false.",
      "see dmesg; the card may need a reset or a reboot"),
  DEVICE_MISSING(
      true,
      "A discrete card is on the bus and the driver does not list it, or fewer GPUs are up than `--expect-devices` says. A card that is bound to `vfio-pci`, or hidden from zesd's container, is no fault.",
      "search dmesg for the address, and compare lspci -d 8086: with any --expect-devices"),
  NO_FABRIC_PORTS(
      false,
      "A card has Xe Link, and the driver lists no ports. Its firmware is still loading, libnl-genl is missing, or zesd is not on the host's network.",
      "wait for the Xe Link firmware, and see dmesg; in a container, use the host's network"),
  CALL_SET_ASIDE(
      false,
      "The driver crashes or hangs in one domain of one device, so zesd skips that domain for a while. Its readings are `failed`, and the others go on.",
      "install a newer Intel compute runtime, or leave the domain out with --disable"),
  PROBE_RESTARTING(
      true,
      "Probes keep ending before they have read everything, and no call is to blame yet.",
      "install a newer Intel compute runtime, and see dmesg"),
  REDISCOVERY_FAILED(
      false,
      "A new probe found no device. The old one serves on, and the search is repeated.",
      "see init_attempts in /v1/status"),
  PROBE_STUCK(
      false,
      "A probe was ended and is still there, most likely inside the kernel driver. With three such, no more are started.",
      "see dmesg; only a reboot frees a process that is stuck in the kernel"),
  CORE_PROBE_FAILED(
      false,
      "The core API failed, so ordinals and masks follow the driver's documented rule.",
      "check that a Level Zero program runs on this node, or pass --disable core"),
  NO_HOST_TOPOLOGY(
      false,
      "lstopo is missing, slow or failing, and is tried again. Everything but the topology is served.",
      "install hwloc (hwloc-nox on Debian), or pass --host-xml"),
  ADDRESS_CONFLICT(
      false,
      "The host topology has something else at a device's address.",
      "pass a --host-xml that was made on this node, or none"),
  TOPOLOGY_NOT_PUBLISHED(
      false,
      "`topology.xml` cannot be written. The route still serves it.",
      "make room in the run folder"),
  LEDGER_NOT_SAVED(
      false,
      "The ledger cannot be written, so a restart would go on from the last one that was saved.",
      "make room in the run folder"),
  RUN_FOLDER_LOST(
      true,
      "The socket or the lock was removed from the run folder, and zesd cannot restore it.",
      "stop any other zesd that uses the folder, and restart this one"),
  BAD_JOB_FILE(
      false,
      "`--jobs-dir`, or a file in it, cannot be read or names no device.",
      "mend or remove the file"),
  JOB_LOG_FAILED(
      false,
      "The job log cannot be written, or hangs. Its lines wait in the data folder.",
      "make room for --jobs-log, and let zesd's user write to it"),
  DATA_NOT_SAVED(
      false,
      "The data folder cannot be written. zesd then uses the run folder if it can, which a reboot empties.",
      "make room in --data-dir; on a node without a disk, name the run folder"),
  HISTORY_NOT_SAVED(
      false,
      "The history cannot be written. The last ten minutes are still served without a span.",
      "make room in --data-dir"),
  TOO_MANY_JOBS(
      false,
      "Jobs hold more than 4096 devices in all, counted for each job. Further jobs get their energy, but no peaks, means or errors.",
      "give each job only the devices that it uses"),
  HOOK_SETTINGS(
      false,
      "The prolog or the epilog has a setting in `jobs.conf` that has no effect, or that differs from the daemon's.",
      "mend /etc/zesd/jobs.conf, or give the daemon the same --jobs-dir and --jobs-log"),
  KUBELET_FAILED(
      false,
      "The kubelet does not answer at `--kubelet-socket`. The pods that were known stay listed.",
      "check that the kubelet runs, and that the socket's folder is mounted and open to zesd"),
  UNKNOWN_POD_DEVICE(
      false,
      "A pod holds an Intel GPU whose id names none of zesd's cards.",
      "give zesd all of the node's GPUs"),
  OTLP_FAILED(
      false,
      "The last push over OTLP failed. The next one carries the totals on.",
      "check the receiver, the endpoint and its headers"),
  LISTEN_FAILED(
      false,
      "The default port is taken. The socket is served.",
      "choose another address with --listen");

  private final boolean fatal;
  private final String meaning;
  private final String fix;

  ProblemCode(boolean fatal, String meaning, String fix) {
    this.fatal = fatal;
    this.meaning = meaning;
    this.fix = fix;
  }

  /** Empty for a code of a newer daemon. */
  public static Optional<ProblemCode> named(String name) {
    return Stream.of(values()).filter(code -> Text.lower(code).equals(name)).findFirst();
  }

  /** Whether it costs a card or the daemon's service, and not only some readings. */
  public boolean isFatal() {
    return fatal;
  }

  /** Whether it means that the node lacks a card, and so is not fit for jobs. */
  public boolean costsACard() {
    return this == DEVICE_LOST
        || this == DEVICE_UNREADABLE
        || this == DEVICE_MISSING
        || this == OLD_LOADER;
  }

  public String meaning() {
    return meaning;
  }

  public String fix() {
    return fix;
  }
}
