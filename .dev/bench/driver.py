"""On Intel's driver with six B580s: the probe beside a C program, and zesd beside many open files."""

import subprocess
import sys
from pathlib import Path

from lab import CHECKOUT, HERE, STACK, children_of, cpu_seconds, pss_mib, run
from table import Row, ratio

RIG = CHECKOUT / "daemon/src/test/rig/rig"
QUANTITY = "Probe CPU per sample on Intel's driver, against C"
TARGET = 1.3
CROWD = 15_000
CROWD_QUANTITY = f"CPU on Intel's driver beside {CROWD:,} descriptors, against none"
CROWD_TARGET = 1.5


def malloc_settings(pid):
    """The launcher tunes malloc for the driver, which is no merit of the probe's."""
    variables = Path(f"/proc/{pid}/environ").read_bytes().split(b"\0")
    return [each for each in variables if each.startswith((b"MALLOC_", b"GLIBC_TUNABLES="))]


class DriverPair:
    def __init__(self, lab):
        self.pids = []
        check = subprocess.run([RIG, "check-available"], stdout=subprocess.PIPE, text=True)
        self.why_not = check.stdout.strip()
        if check.returncode == 77:
            return
        check.check_returncode()
        tree, program = lab.tmpfs / "tree", lab.folder / "reference"
        run(RIG, "tree", tree, *["b580-pmt"] * 6)
        include = run(STACK, "include", "intel-driver").strip()
        loader = f"{include}/../lib/x86_64-linux-gnu/libze_loader.so.1"
        flags = ["-O2", "-Wall", "-Werror", "-isystem", include, "-Wl,--allow-shlib-undefined"]
        run("gcc", *flags, HERE / "reference.c", loader, "-o", program)
        daemon = lab.zesd("rig", under=(RIG, "exec", tree), environment={}).await_answer("/readyz")
        if len(daemon.get_json("/v1/devices")["devices"]) != 6:
            sys.exit(f"bench: the rig's cards are not served:\n{daemon.log.read_text()}")
        self.daemon, probe = daemon, daemon.require_health()["probe_pid"]
        command = [RIG, "exec", tree, "env", *malloc_settings(probe), program]
        self.reference = lab.start("reference", command, {})
        under = (RIG, "crowd", str(CROWD), RIG, "exec", tree)
        self.crowded = lab.zesd("crowded", under=under, environment={}).await_answer("/readyz")
        lab.callback(self.crowded.process.kill)  # Its launcher passes no SIGTERM on.
        (server,) = self.crowded.children()
        # The crowd's idle processes are the server's children too, and use no time.
        self.pids = [probe, self.reference.pid, daemon.pid, server, *children_of(server)]

    def open_window(self):
        self.cpu = [cpu_seconds(pid) for pid in self.pids]

    def close_window(self):
        self.cpu = [cpu_seconds(pid) - before for pid, before in zip(self.pids, self.cpu)]

    def rows(self, samples):
        if not self.pids:
            return [
                Row(QUANTITY, None, TARGET, "×", self.why_not),
                Row(CROWD_QUANTITY, None, CROWD_TARGET, "×", self.why_not),
            ]
        if (
            self.reference.process.poll() is not None
            or "6 devices" not in self.reference.log.read_text()
        ):
            sys.exit(f"bench: the C program failed:\n{self.reference.log.read_text()}")
        self.daemon.require_health()
        self.crowded.require_health()
        probe, reference, server, *crowded = (1e3 * cpu / samples for cpu in self.cpu)
        return [
            ratio(QUANTITY, probe, reference, TARGET, f"ms; probe {pss_mib(self.pids[0]):.0f} MiB"),
            ratio(CROWD_QUANTITY, sum(crowded), probe + server, CROWD_TARGET, "ms"),
        ]
