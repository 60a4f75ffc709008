"""What a rank feels: a loop of fixed work on the daemon's core, with and without the daemon."""

import os

from lab import HERE, run, say
from table import Row, figure

SECONDS = 60


def loop(program, cpu):
    """Returns the percentage of time lost, and the longest interruption in milliseconds."""
    return [float(word) for word in run("taskset", "-c", str(cpu), program, str(SECONDS)).split()]


def measure(lab, daemon):
    """Stops the daemon."""
    say("noise")
    program, cpu = lab.folder / "noise", max(os.sched_getaffinity(0))
    run("cc", "-O2", "-Wall", "-Werror", "-o", program, HERE / "noise.c")
    for pid in daemon.program.family():
        run("taskset", "--all-tasks", "--pid", "--cpu-list", str(cpu), str(pid))
    daemon.open_window()
    lost, longest = loop(program, cpu)
    daemon.close_window()
    daemon.stop()
    lost_without, longest_without = loop(program, cpu)
    return [
        Row(
            "Slowdown of a loop on the daemon's core",
            lost - lost_without,
            None,
            "%",
            f"{figure(lost)}% with zesd and {figure(lost_without)}% without;"
            f" zesd used {figure(daemon.percent)}%",
        ),
        Row(
            "The loop's longest interruption",
            longest,
            None,
            " ms",
            f"{figure(longest_without)} ms without zesd",
        ),
    ]
