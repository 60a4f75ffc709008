"""Intel's driver on the rig: six B580s, and six Max cards beside a plain C program."""

import subprocess
import sys
import time
from pathlib import Path

import noise
from lab import CHECKOUT, HERE, STACK, cpu_seconds, run, say
from table import ratio
from watched import FirstMinute, Watched

RIG = CHECKOUT / "daemon/src/test/rig/rig"
CROWD = 15_000


def has_a_rig():
    check = subprocess.run([RIG, "check-available"], stdout=subprocess.PIPE, text=True)
    if check.returncode == 77:
        say(f"SKIPPED all on Intel's driver: {check.stdout.strip()}")
        return False
    check.check_returncode()
    return True


def start(lab):
    return OnTheRig(lab) if has_a_rig() else NoRig()


def malloc_settings(pid):
    """The launcher tunes malloc for the driver, which is no merit of the probe's."""
    variables = Path(f"/proc/{pid}/environ").read_bytes().split(b"\0")
    return [each for each in variables if each.startswith((b"MALLOC_", b"GLIBC_TUNABLES="))]


def among(descriptors):
    """A wrapper that gives a program a process list of its own."""
    return (RIG, "crowd", str(descriptors))


class NoRig:
    daemons = ()

    def rows(self):
        return []

    last_rows = rows

    start_a_young_one = open_window = close_window = lambda self: None


class OnTheRig:
    def __init__(self, lab):
        self.lab = lab
        self.b580s, self.maxes = lab.tmpfs / "b580-tree", lab.tmpfs / "max-tree"
        run(RIG, "tree", self.b580s, *["b580-pmt"] * 6)
        run(RIG, "tree", self.maxes, *["max1550-pmt-xelink-firmware-ras"] * 6)
        self.b580 = Watched(self.zesd("b580", self.b580s, installed=lab.install("b580")))
        self.alone = Watched(self.zesd("alone", self.b580s, beside=among(0)))
        self.crowded = Watched(self.zesd("crowded", self.b580s, beside=among(CROWD)))
        # The rig cannot start the core API on a Max.
        self.max = Watched(self.zesd("max", self.maxes, "--disable", "core", beside=among(0)))
        if len(self.max.program.get_json("/v1/fabric")["links"]) != 30:
            sys.exit("bench: the rig's 30 links are not served")
        self.daemons = (self.b580, self.alone, self.crowded, self.max)
        self.reference = self.start_reference()

    def zesd(self, name, tree, *flags, beside=(), installed=None):
        under = (*beside, RIG, "exec", tree)
        daemon = self.lab.zesd(
            name, *flags, under=under, installed=installed, environment={}, metrics=()
        )
        daemon.is_in_a_namespace = bool(beside)
        if len(daemon.await_answer("/readyz").get_json("/v1/devices")["devices"]) != 6:
            sys.exit(f"bench: the rig's cards are not served:\n{daemon.log.read_text()}")
        return daemon

    def start_reference(self):
        include, program = (
            run(STACK, "include", "intel-driver").strip(),
            self.lab.folder / "plain-c",
        )
        loader = f"{include}/../lib/x86_64-linux-gnu/libze_loader.so.1"
        flags = ["-O2", "-Wall", "-Werror", "-isystem", include, "-Wl,--allow-shlib-undefined"]
        run("gcc", *flags, HERE / "reference.c", loader, "-o", program)
        malloc = malloc_settings(self.b580.program.require_health()["probe_pid"])
        command = [*among(0), RIG, "exec", self.maxes, "env", *malloc, program]
        reference = self.lab.start("reference", command, {})
        reference.is_in_a_namespace = True
        return reference

    def start_a_young_one(self):
        self.young = FirstMinute(self.zesd("young-b580", self.b580s))

    def open_window(self):
        for daemon in self.daemons:
            daemon.open_window()
        self.opened, self.reference_cpu = time.monotonic(), cpu_seconds(self.reference.pid)

    def close_window(self):
        for daemon in self.daemons:
            daemon.close_window()
        if "6 devices, 60 ports" not in self.reference.log.read_text():
            sys.exit(f"bench: the C program failed:\n{self.reference.log.read_text()}")
        cpu = cpu_seconds(self.reference.pid) - self.reference_cpu
        self.reference_percent = 100 * cpu / (time.monotonic() - self.opened)

    def rows(self):
        return [
            self.young.row("with six B580s", self.b580),
            ratio(
                f"CPU with those cards beside {CROWD:,} descriptors, against no other process",
                self.crowded.percent,
                self.alone.percent,
                1.5,
                "%",
            ),
            ratio(
                "CPU on Intel's driver, six Max cards with 30 links, against plain C",
                self.max.percent,
                self.reference_percent,
                0.5,
                "%",
            ),
        ]

    def last_rows(self):
        """These need a quiet machine, on which no other program shares the driver's pages."""
        for other in (self.alone, self.crowded, self.max, self.reference):
            other.stop()
        memory = self.b580.memory_row("Memory (PSS) with the six B580s", None)
        return [memory, *noise.measure(self.lab, self.b580)]
