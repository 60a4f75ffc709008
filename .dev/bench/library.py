"""What libzesd costs a program."""

import os

from lab import HERE, run
from table import Row, figure

QUANTITIES = (
    ("A read through libzesd", 1000),
    ("A region's beginning", 20),
    ("A region's end", 20),
)


def measure(lab):
    home, program = lab.installed[0], lab.folder / "library_costs"
    lib = home / "lib"
    flags = [f"-I{home}/include", f"-L{lib}", f"-Wl,-rpath,{lib}", "-lzesd"]
    run("cc", "-O2", "-o", program, HERE / "library_costs.c", *flags)
    daemon = lab.zesd("library", "--simulate", "aurora").await_answer("/readyz")
    printed = run(program, env=os.environ | {"ZESD_RUN_DIR": str(lab.tmpfs / "library")})
    daemon.stop()
    times = [map(float, line.split()) for line in printed.splitlines()]
    return [
        Row(quantity, median, target, " µs", f"99% within {figure(slow)} µs")
        for (quantity, target), (median, slow) in zip(QUANTITIES, times)
    ]
