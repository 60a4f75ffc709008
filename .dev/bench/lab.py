"""A temporary folder, and the programs that run in it."""

import contextlib
import http.client
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
STACK = str(CHECKOUT / ".dev/stack")
JDK = Path(os.environ.get("JAVA_HOME") or Path(shutil.which("javac")).resolve().parents[1])
START_LIMIT_SECONDS = 120
FULL = ("--metrics", "full")


def say(text):
    print(f"bench: {text}", file=sys.stderr, flush=True)


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def stack_environment(name):
    """What puts a stack into effect, so that no wrapper's time is in a measurement."""
    path, libraries = run(
        STACK, "exec", name, "sh", "-c", 'echo "$PATH"; echo "$LD_LIBRARY_PATH"'
    ).splitlines()
    return {"PATH": path, "LD_LIBRARY_PATH": libraries}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Program:
    """A running program, and what it and its children have used."""

    def __init__(self, command, environment, log, port):
        self.port, self.log = port, log
        clean = {name: value for name, value in os.environ.items() if not name.startswith("ZE")}
        with open(log, "w") as output:
            self.process = subprocess.Popen(
                command, env=clean | environment, stdout=output, stderr=output
            )
        self.is_in_a_namespace = False

    @property
    def pid(self):
        return children_of(self.process.pid)[0] if self.is_in_a_namespace else self.process.pid

    def stop(self):
        if self.is_in_a_namespace:
            self.process.kill()  # Its launcher passes no SIGTERM on.
        else:
            self.process.terminate()
        self.process.wait()

    def get(self, path, headers=None):
        with contextlib.closing(self.connect()) as connection:
            return get(connection, path, headers)

    def get_json(self, path):
        return json.loads(self.get(path))

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def await_answer(self, path):
        deadline = time.monotonic() + START_LIMIT_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError, http.client.HTTPException):
                self.get(path)
                return self
            time.sleep(0.01)
        sys.exit(f"bench: {self.process.args} did not start:\n{self.log.read_text()}")

    def require_health(self):
        """A daemon that reads less than it should is cheaper. Returns its status."""
        status = self.get_json("/v1/status")
        if status["problems"] or status["probe_restarts"]:
            sys.exit(f"bench: the daemon is not well: {status}")
        return status

    def family(self):
        return [self.pid, *children_of(self.pid)]


def get(connection, path, headers=None):
    connection.request("GET", path, headers=headers or {})
    reply = connection.getresponse()
    body = reply.read()
    if reply.status != 200:
        raise http.client.HTTPException(f"{path} answered {reply.status}")
    return body


def children_of(parent):
    lists = Path(f"/proc/{parent}/task").glob("*/children")
    return [int(pid) for each in lists for pid in read_if_there(each).split()]


def is_java(pid):
    """Stand-ins for GPU processes are the daemon's children too."""
    return Path(f"/proc/{pid}/exe").resolve().name == "java"


def read_if_there(file):
    """A thread can end between being listed and being read."""
    try:
        return file.read_text()
    except OSError:
        return ""


def cpu_seconds(*pids):
    """By the kernel's clock of each process, whose id is made as clock_getcpuclockid makes it."""
    return sum(time.clock_gettime(~pid << 3 | 2) for pid in pids)


def context_switches(*pids):
    statuses = (file for pid in pids for file in Path(f"/proc/{pid}/task").glob("*/status"))
    lines = (line for file in statuses for line in read_if_there(file).splitlines())
    return sum(int(line.split()[1]) for line in lines if "ctxt_switches" in line)


def pss_mib(*pids):
    texts = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids)
    return sum(int(text.split("\nPss:")[1].split()[0]) for text in texts) / 1024


class Lab(contextlib.ExitStack):
    """Leaving it stops every program and removes every file."""

    def __init__(self):
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="zesd-bench")))
        # /run/zesd is a tmpfs too.
        self.tmpfs = Path(self.enter_context(tempfile.TemporaryDirectory(dir="/dev/shm")))
        self.tools = stack_environment("bench")
        self.loader = stack_environment("loader-1.20")
        self.installed = self.install("shared", JDK)

    def start(self, name, command, environment, port=None):
        program = Program(command, environment, self.folder / f"{name}.log", port)
        self.callback(program.stop)
        return program

    def install(self, name, jdk=None, checkout=CHECKOUT):
        """Without a JDK it gets a copy, since JVMs that share files also share out their PSS."""
        home = self.folder / name
        shutil.copytree(checkout / "daemon/target/zesd", home)
        run("chmod", "-R", "go-w", home)
        if jdk is None:
            jdk = self.folder / f"{name}-jdk"
            unused = shutil.ignore_patterns("jmods", "src.zip", "docs", "man", "legal")
            shutil.copytree(JDK, jdk, ignore=unused)
        run(home / "bin/zesd", "prepare", env=os.environ | {"JAVA_HOME": str(jdk)})
        return home, jdk

    def zesd(self, name, *flags, installed=None, under=(), environment=None, metrics=FULL):
        """Starts the daemon through its launcher, and does not wait for it."""
        home, jdk = installed or self.installed
        port = free_port()
        command = [*under, home / "bin/zesd", "serve", *metrics, *flags]
        command += ["--run-dir", self.tmpfs / name, "--listen", f"127.0.0.1:{port}"]
        environment = self.loader if environment is None else environment
        program = self.start(name, command, environment | {"JAVA_HOME": str(jdk)}, port)
        program.socket = self.tmpfs / name / "zesd.sock"
        return program

    def wrk(self, program, path, seconds, headers=None, connections=4):
        """Returns the number of requests, all of which must succeed."""
        command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s"]
        for name, value in (headers or {}).items():
            command += ["-H", f"{name}: {value}"]
        report = run(*command, f"http://127.0.0.1:{program.port}{path}", env=self.tools)
        if "Non-2xx" in report or "Socket errors" in report:
            sys.exit(f"bench: requests failed:\n{report}")
        return int(report.split(" requests in")[0].split()[-1])
