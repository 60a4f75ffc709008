"""Wall time of the daemon's start and of a client command, against bare Java programs."""

import os
import statistics
import subprocess
import time

from lab import HERE, JDK, free_port, run
from table import ratio

ROUNDS = 9


def medians_in_turn(*timers):
    """The first round only warms the page cache."""
    rounds = [[timer() for timer in timers] for _ in range(ROUNDS + 1)]
    return [1e3 * statistics.median(times) for times in zip(*rounds[1:])]


def until_it_answers(start, path):
    began = time.monotonic()
    program = start().await_answer(path)
    seconds = time.monotonic() - began
    program.stop()
    return seconds


def until_it_ends(*command, variables=None):
    began = time.monotonic()
    run(
        *command,
        env=os.environ | {"JAVA_HOME": str(JDK)} | (variables or {}),
        stderr=subprocess.DEVNULL
    )
    return time.monotonic() - began


def measure(lab):
    home, classes, java = lab.installed[0], lab.folder / "classes", JDK / "bin/java"
    libraries = ("javalin", "jetty", "jakarta", "kotlin", "slf4j")
    jars = [jar for jar in home.glob("lib/*.jar") if jar.name.startswith(libraries)]
    class_path = ":".join(map(str, [classes, *jars]))
    run(
        JDK / "bin/javac",
        "-cp",
        class_path,
        "-d",
        classes,
        HERE / "Hello.java",
        HERE / "Empty.java",
    )

    def zesd():
        return lab.zesd("starting", "--simulate", "aurora")

    def hello():
        port = free_port()
        return lab.start("hello", [java, "-cp", class_path, "Hello", str(port)], {}, port)

    starts = medians_in_turn(
        lambda: until_it_answers(zesd, "/readyz"), lambda: until_it_answers(hello, "/")
    )
    daemon = zesd().await_answer("/readyz")
    commands = medians_in_turn(
        lambda: until_it_ends(
            home / "bin/zesd", "devices", "--socket", lab.tmpfs / "starting/zesd.sock"
        ),
        lambda: until_it_ends(java, "-cp", classes, "Empty"),
    )
    daemon.stop()
    return [
        ratio("Start to /readyz, against a bare Javalin", *starts, 1, "ms"),
        ratio("`zesd devices`, against an empty Java main", *commands, 8, "ms"),
    ]
