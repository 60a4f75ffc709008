"""The figures that matter most, for this build and for the last release side by side."""

import itertools
import os
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

from driver import RIG, among
from history import write_a_week
from lab import CHECKOUT, HERE, is_java, run, say
from starting import ROUNDS, medians_in_turn, until_it_answers, until_it_ends
from table import Row, figure
from watched import SCRAPE_SECONDS, WINDOW_SECONDS, Watched

RELEASE = "0b5d83c"
CARDS = 6
GPU_PROCESSES = 12
TRACE_SECONDS = 90
YOUNG_JOB_SECONDS = 120
AURORA = ("--simulate", "aurora")


def write_jobs(folder, devices):
    folder.mkdir(exist_ok=True)
    for number, device in enumerate(devices):
        (folder / str(1000 + number)).write_text(device + "\n")
    return ("--jobs-dir", folder)


def written_bytes(pids):
    texts = (Path(f"/proc/{pid}/io").read_text() for pid in pids)
    return sum(int(text.split("\nwrite_bytes:")[1].split()[0]) for text in texts)


class Build:
    """One build's daemons."""

    def __init__(self, lab, name, checkout, busy_tree):
        self.lab, self.name, self.is_current = lab, name, checkout == CHECKOUT
        self.installed = lab.install(name, checkout=checkout)
        self.idle_tree = lab.tmpfs / f"{name}-idle-tree"
        run(RIG, "tree", self.idle_tree, *["b580-pmt"] * CARDS)
        for load in self.idle_tree.glob("pmu/*/load"):
            load.write_text("gt0 0\ngt1 0\n")
        self.b580 = self.on_the_rig("b580", busy_tree)
        jobs = write_jobs(lab.tmpfs / "card-jobs", [f"ze{card}" for card in range(CARDS)])
        clients = (sys.executable, "-B", HERE / "gpu_clients.py", str(GPU_PROCESSES))
        self.working = self.on_the_rig("working", busy_tree, *jobs, clients=clients)
        self.idle = self.on_the_rig("idle", self.idle_tree)
        tiles = [f"ze{card}.{tile}" for card in range(CARDS) for tile in range(2)]
        self.with_jobs = self.aurora("jobs", *write_jobs(lab.tmpfs / "tile-jobs", tiles))
        # Young jobs are saved more often, and writes are so rare that they need a long window.
        self.ageing = threading.Timer(YOUNG_JOB_SECONDS, self.note_the_writes)
        self.ageing.daemon = True
        self.ageing.start()
        addresses = [card["bdf"] for card in self.cards(self.with_jobs)]
        write_a_week(lab.folder / f"{name}-aurora-data", addresses)
        self.plain = self.aurora("aurora", installed=lab.install(f"{name}-own", checkout=checkout))
        self.daemons = (self.b580, self.working, self.idle, self.with_jobs, self.plain)

    @staticmethod
    def cards(daemon):
        return daemon.program.get_json("/v1/devices")["devices"]

    def on_the_rig(self, role, tree, *flags, clients=()):
        under = (*among(0), RIG, "exec", tree, *clients)
        program = self.lab.zesd(
            f"{self.name}-{role}",
            *flags,
            *self.data_flags(role),
            under=under,
            installed=self.installed,
            environment={},
            metrics=(),
        )
        program.is_in_a_namespace = True
        daemon = Watched(program)
        if len(self.cards(daemon)) != CARDS:
            sys.exit(f"bench: the rig's cards are not served:\n{program.log.read_text()}")
        return daemon

    def data_flags(self, role):
        return ("--data-dir", self.lab.folder / f"{self.name}-{role}-data") * self.is_current

    def aurora(self, role, *flags, installed=None):
        flags = (*AURORA, *flags, *self.data_flags(role))
        return Watched(
            self.lab.zesd(f"{self.name}-{role}", *flags, installed=installed or self.installed)
        )

    def note_the_writes(self):
        self.written, self.written_at = written_bytes(self.with_jobs.jvms()), time.monotonic()

    def open_window(self):
        self.ageing.join()
        for daemon in self.daemons:
            daemon.open_window()

    def close_window(self):
        for daemon in self.daemons:
            daemon.close_window()
        days = (time.monotonic() - self.written_at) / 86400
        self.daily_mib = (written_bytes(self.with_jobs.pids) - self.written) / 2**20 / days
        self.memory = self.plain.memory_row("", None)
        cards = self.working.program.get_json("/v1/telemetry")["devices"]
        if sum(card["processes"] for card in cards) != GPU_PROCESSES or not all(
            card["jobs"] for card in cards
        ):
            sys.exit("bench: the jobs and their processes are not seen")

    def start_tracing(self):
        self.trace = self.lab.folder / f"{self.name}.strace"
        pids = [f"--attach={pid}" for pid in self.idle.program.family() if is_java(pid)]
        command = ["timeout", str(TRACE_SECONDS), "strace", "-f", "-y", "-qq", "-o", self.trace]
        self.tracer = subprocess.Popen([*command, "-e", "trace=%file,%desc", *pids])

    def file_operations(self):
        """System calls that name a file in the rig's /sys or /dev, for each card and second."""
        self.tracer.wait()
        of_a_card = re.compile(f"{self.idle_tree}/(sys|dev)/")
        with self.trace.open(errors="replace") as lines:
            count = sum(bool(of_a_card.search(line)) and "resumed>" not in line for line in lines)
        if count == 0:
            sys.exit("bench: strace saw nothing")
        return count / CARDS / TRACE_SECONDS

    def command_ms(self, daemon, *words):
        command = (self.installed[0] / "bin/zesd", *words)
        socket = {"ZESD_SOCKET": str(daemon.program.socket)}
        return medians_in_turn(lambda: until_it_ends(*command, variables=socket))[0]


class Headline:
    def __init__(self, lab):
        self.lab = lab
        tree = lab.tmpfs / "headline-tree"
        run(RIG, "tree", tree, *["b580-pmt"] * CARDS)
        released = Path(run(CHECKOUT / ".dev/release", RELEASE).strip())
        self.now = Build(lab, "now", CHECKOUT, tree)
        self.then = Build(lab, "then", released, tree)
        self.started = time.monotonic()

    def measure(self, warm_up):
        builds = (self.now, self.then)
        left = max(SCRAPE_SECONDS, self.started + warm_up - time.monotonic())
        say(f"headline: {left:.0f} s more of warming up, then four minutes of measuring")
        time.sleep(left)
        for build in builds:
            build.open_window()
        time.sleep(WINDOW_SECONDS)
        for build in builds:
            build.close_window()
        for build in builds:
            build.start_tracing()
        operations = [build.file_operations() for build in builds]
        rows = self.steady_rows(operations) + self.command_rows()
        for daemon in (*self.now.daemons, *self.then.daemons):
            daemon.stop()
        return rows + [self.private_row()]

    def steady_rows(self, operations):
        def cpu(quantity, role, target):
            now, then = (getattr(build, role) for build in (self.now, self.then))
            return Row(quantity, now.percent, target, "%", "", then.percent)

        now, then = self.now, self.then
        return [
            cpu("CPU on Intel's driver, six B580s", "b580", 0.9),
            cpu(f"The same, with six jobs and {GPU_PROCESSES} GPU processes", "working", 1.2),
            cpu("The same, with all cards idle", "idle", None),
            cpu("CPU on the simulated Aurora node, `--metrics full`", "plain", 0.5),
            now.memory._replace(
                quantity="Memory (PSS) there, with a week of history",
                target=95,
                earlier=then.memory.value,
            ),
            Row(
                "File operations a second on an idle B580",
                operations[0],
                round(operations[1] / 10),
                "",
                "",
                operations[1],
            ),
            Row(
                "Written to disk in a day on that node, with 12 jobs",
                now.daily_mib,
                250,
                " MiB",
                "",
                then.daily_mib,
            ),
        ]

    def command_rows(self):
        now, then = self.now, self.then
        return [
            Row(
                "Bare `zesd`",
                now.command_ms(now.working),
                60,
                " ms",
                "`zesd devices` in 0.2.0",
                then.command_ms(then.working, "devices"),
            ),
            Row(
                "`zesd ps`",
                now.command_ms(now.working, "ps"),
                60,
                " ms",
                "",
                then.command_ms(then.working, "ps"),
            ),
            Row(
                "Bare `zesd`, which first has six dozing cards read",
                self.after_dozing(),
                60,
                " ms",
                "",
            ),
        ]

    def after_dozing(self):
        def once():
            time.sleep(8)  # The cards doze again 5 s after a look.
            socket = {"ZESD_SOCKET": str(self.now.idle.program.socket)}
            return until_it_ends(self.now.installed[0] / "bin/zesd", variables=socket)

        return medians_in_turn(once)[0]

    def private_row(self):
        jobs = itertools.count(time.time_ns())
        sockets = Path(f"/tmp/zesd-{os.getuid()}")
        others = set(sockets.glob("private-*"))

        def bare():
            # Each job has a private daemon of its own.
            variables = self.lab.loader | {"JOB_ID": str(next(jobs))}
            return until_it_ends(self.lab.installed[0] / "bin/zesd", *AURORA, variables=variables)

        def start():
            return until_it_answers(lambda: self.lab.zesd("own-start", *AURORA), "/readyz")

        ours, own = medians_in_turn(bare, start)
        started = set(sockets.glob("private-*")) - others
        if len(started) <= ROUNDS:
            sys.exit("bench: the commands have not started a daemon each")
        while any((folder / "zesd.sock").exists() for folder in started):
            time.sleep(1)  # Private daemons end by themselves.
        detail = f"{figure(ours)} against {figure(own)} ms"
        return Row(
            "Bare `zesd` with no daemon, against the daemon's start", ours / own, 1.5, "×", detail
        )
