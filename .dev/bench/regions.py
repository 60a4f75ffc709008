"""What twelve ranks that measure short regions cost the daemon, on Intel's driver."""

import sys
import time

from driver import RIG
from lab import cpu_seconds, run
from steady import HISTORY_SECONDS
from table import Row

RANKS = 12
WINDOW_SECONDS = 60
# The ranks begin apart, so their regions do not end together.
RANK = """
import itertools, sys, time, zesd
time.sleep(int(sys.argv[1]) / 10)
for seconds in itertools.cycle(map(float, sys.argv[2:])):
    with zesd.region(f"ze{int(sys.argv[1]) // 2}"):
        time.sleep(seconds)
"""
PATTERNS = {"2.2 and 1.2 s": ("2.2", "1.2"), "50 ms": ("0.05",)}


def start(lab, tree, name, pattern):
    daemon = lab.zesd(name, under=(RIG, "exec", tree), environment={}, metrics=())
    daemon.await_answer("/readyz")
    variables = {
        "PYTHONPATH": str(lab.installed[0] / "share/python"),
        "ZESD_RUN_DIR": str(lab.tmpfs / name),
    }
    commands = [[sys.executable, "-Bc", RANK, str(rank), *pattern] for rank in range(RANKS)]
    ranks = [lab.start(f"{name}-{each[3]}", each, variables) for each in commands if pattern]
    return daemon, ranks


def measure(lab):
    tree = lab.tmpfs / "regions-tree"
    run(RIG, "tree", tree, *["b580-pmt"] * 6)
    patterns = [(), *PATTERNS.values()]
    started = [start(lab, tree, f"regions{index}", each) for index, each in enumerate(patterns)]
    time.sleep(HISTORY_SECONDS)
    families = [daemon.family() for daemon, _ in started]
    before = [cpu_seconds(*pids) for pids in families]
    time.sleep(WINDOW_SECONDS)
    rest, *busy = (
        100 * (cpu_seconds(*pids) - first) / WINDOW_SECONDS for pids, first in zip(families, before)
    )
    for daemon, ranks in started:
        if any(rank.process.poll() is not None or rank.log.read_text() for rank in ranks):
            sys.exit(f"bench: a rank measured nothing:\n{ranks[0].log.read_text()}")
        for program in (*ranks, daemon):
            program.stop()
    return [
        Row(
            f"More CPU while {RANKS} ranks measure regions of {name} on six B580s",
            percent - rest,
            2,
            "%",
            f"{percent:.2f} against {rest:.2f}% at rest",
        )
        for name, percent in zip(PATTERNS, busy)
    ]
