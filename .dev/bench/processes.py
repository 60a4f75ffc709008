"""What the scan of 100 GPU processes costs, on Intel's driver."""

import sys
import time

from driver import CROWD, RIG, among
from lab import HERE, cpu_seconds, is_java, run
from table import Row

PROCESSES = 100
WARM_UP_SECONDS = 60
WINDOW_SECONDS = 60


def start(lab, tree, name, descriptors, *flags):
    clients = (HERE / "gpu_clients.py", str(PROCESSES))
    under = (*among(descriptors), RIG, "exec", tree, sys.executable, "-B", *clients)
    daemon = lab.zesd(name, *flags, under=under, environment={}, metrics=())
    daemon.is_in_a_namespace = True
    return daemon.await_answer("/readyz")


def measure(lab):
    tree = lab.tmpfs / "processes-tree"
    run(RIG, "tree", tree, *["b580-pmt"] * 6)
    daemons = (
        start(lab, tree, "unscanned", 0, "--disable", "processes"),
        start(lab, tree, "scanned", 0),
        start(lab, tree, "scanned-in-a-crowd", CROWD),
    )
    time.sleep(WARM_UP_SECONDS)
    pids = [[pid for pid in daemon.family() if is_java(pid)] for daemon in daemons]
    before = [cpu_seconds(*own) for own in pids]
    time.sleep(WINDOW_SECONDS)
    off, on, crowded = (
        100 * (cpu_seconds(*own) - first) / WINDOW_SECONDS for own, first in zip(pids, before)
    )
    # Not before the window, since asking wakes the readings that rest.
    for daemon in daemons[1:]:
        cards = daemon.get_json("/v1/telemetry")["devices"]
        if sum(card["processes"] for card in cards) != PROCESSES:
            sys.exit("bench: the GPU processes are not seen")
    for daemon in daemons:
        daemon.stop()
    quantity = f"CPU for the scan of {PROCESSES} GPU processes on six B580s"
    return [
        Row(quantity, on - off, 0.3, "%", f"{on:.2f} against {off:.2f}% without it"),
        Row(f"The same beside {CROWD:,} descriptors", crowded - off, 0.3, "%", f"{crowded:.2f}%"),
    ]
