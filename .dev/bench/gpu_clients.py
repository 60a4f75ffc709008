"""Leaves N processes that hold one of six xe cards and keep running, then becomes a command."""

import os
import subprocess
import sys
import time
from importlib.machinery import SourceFileLoader
from pathlib import Path

from lab import CHECKOUT

CARDS = 6
fake = SourceFileLoader("fake", str(CHECKOUT / "daemon/src/test/rig/fake-client")).load_module()


def leave_client(number, planted):
    node = f"renderD{128 + number % CARDS}"
    descriptor = os.open(f"/dev/dri/{node}", os.O_RDWR)
    pid = os.fork()
    while pid == 0:
        time.sleep(2)  # zesd looks again only at processes that have run.
    os.close(descriptor)
    gpu = Path(os.environ["FAKEGPU_ROOT"], "sys/class/drm", node, "device").resolve()
    text = fake.fdinfo("xe", gpu.name, 4096, {"ccs": 5}, 0)
    planted.mkdir(parents=True)
    (planted / str(descriptor)).write_text(text.replace(f"id:\t{os.getpid()}", f"id:\t{pid}"))
    subprocess.run(["mount", "--bind", planted, f"/proc/{pid}/fdinfo"], check=True)


def main(count, *command):
    folder = Path(os.environ["FAKEGPU_ROOT"], f"fdinfo-{time.monotonic_ns()}")
    for number in range(int(count)):
        leave_client(number, folder / str(number))
    os.execvp(command[0], command)


if __name__ == "__main__":
    main(*sys.argv[1:])
