"""Readings of Intel GPUs, and the energy of a region of code, from the zesd daemon.

    with zesd.region("ze0") as r:
        train()
    print(r.joules)

A device is any id, such as "ze0", "ze0.1" or "0000:18:00.0". None means the caller's own: the one
that zesd-place or ZE_AFFINITY_MASK leaves it. What cannot be told raises Error with the reason.
"""

from __future__ import annotations

import bisect
import contextlib
import glob
import http.client
import os
import re
import signal
import socket
import threading
import time
from typing import NamedTuple
from urllib.parse import urlencode

__all__ = ["Error", "Memory", "Region", "memory", "read", "read_text", "region"]

_SYSTEM_SOCKET = "/run/zesd/zesd.sock"
_TIMEOUT_SECONDS = 5.0
_COPY_EVERY_SECONDS = 5.0
_LONGEST_WAIT_SECONDS = 80.0
_HISTORY_SECONDS = 660
_MAX_SAMPLES = 1 << 17
_DECIDE_THE_DEVICE = (
    "ZESD_VISIBLE",
    "ZE_AFFINITY_MASK",
    "ZE_FLAT_DEVICE_HIERARCHY",
    "ZE_ENABLE_PCI_ID_DEVICE_ORDER",
    "ONEAPI_DEVICE_SELECTOR",
    "GPU_DEVICE_ORDINAL",
    "SLURM_GPUS_ON_NODE",
    "SLURM_GRES_FLAGS",
    "SLURMD_NODENAME",
    "ZESD_SLURM_GPUS",
)


class Error(Exception):
    """A reading is missing, or no daemon answers."""


class Memory(NamedTuple):
    free_bytes: int
    total_bytes: int


def read(device: str | None, field: str, timeout: float = _TIMEOUT_SECONDS) -> float:
    """A field that is a number or a flag, such as "power_watts"."""
    text = read_text(device, field, timeout)
    if not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text):
        raise Error(f"{field} is not a number")
    return float(text)


def read_text(device: str | None, field: str, timeout: float = _TIMEOUT_SECONDS) -> str:
    """Any field as text, such as "memory_health"."""
    return _Subject(device).ask("/v1/read", timeout, field=field).rstrip("\n")


def memory(device: str | None = None, timeout: float = _TIMEOUT_SECONDS) -> Memory:
    """Free and total memory, from one sample."""
    free, total = read_text(device, "memory_free_bytes,memory_size_bytes", timeout).split()
    return Memory(int(free), int(total))


def region(device: str | None = None) -> Region:
    """Begins a region. End it with end(), or use it in a with statement."""
    return Region(device)


class Region:
    """Beginning and ending only note the time, and never fail."""

    def __init__(self, device: str | None = None) -> None:
        self._timeline = _timeline_of(device)
        self._begin = self._timeline.note_the_time()
        self._end: int | None = None

    def __enter__(self) -> Region:
        self._begin, self._end = self._timeline.note_the_time(), None
        return self

    def __exit__(self, *exception: object) -> None:
        self.end()

    def end(self) -> None:
        self._end = self._timeline.note_the_time()

    @property
    def joules(self) -> float:
        """What the device used. This may wait for the next sample."""
        return self._measure()[0]

    @property
    def is_estimate(self) -> bool:
        """Whether the region was shorter than the sampling period."""
        return self._measure()[1]

    def _measure(self) -> tuple[float, bool]:
        if self._end is None:
            raise Error("the region has not ended")
        deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
        while (wait := self._timeline.copy_samples(self._end)) and time.monotonic() < deadline:
            time.sleep(wait)
        return self._timeline.measure(self._begin, self._end)


class _Subject:
    """Whom to ask, and about which device."""

    def __init__(self, device: str | None) -> None:
        self._sockets = _sockets_to_try()
        named = device or os.environ.get("ZESD_RANK_DEVICE")
        self._query = {"device": named} if named else _what_decides_the_device()

    def ask(self, route: str, timeout: float, **parameters: str) -> str:
        query = urlencode({**self._query, **parameters}, errors="replace")
        request = f"GET {route}?{query} HTTP/1.0\r\nAccept: text/plain\r\n\r\n"
        tried = []
        for path in self._sockets:
            is_connected = False
            try:
                with socket.socket(socket.AF_UNIX) as connection:
                    connection.settimeout(timeout)
                    connection.connect(path)
                    is_connected = True
                    return _exchange(connection, request)
            except (OSError, http.client.HTTPException) as cause:
                tried.append(f"{path} ({cause})")
            if is_connected:
                break
        raise Error("no daemon answers at " + " or ".join(tried))


def _exchange(connection: socket.socket, request: str) -> str:
    connection.sendall(request.encode(), socket.MSG_NOSIGNAL)
    with http.client.HTTPResponse(connection) as reply:
        reply.begin()
        body = reply.read().decode(errors="replace")
    if reply.status != 200:
        raise Error(body.strip())
    return body


def _sockets_to_try() -> list[str]:
    """The first that takes a connection is the daemon's. A place that was named is the only one."""
    if named := os.environ.get("ZESD_SOCKET"):
        return [named]
    if folder := os.environ.get("ZESD_RUN_DIR"):
        return [f"{folder}/zesd.sock"]
    runtime = os.environ.get("XDG_RUNTIME_DIR", "")
    is_usable = runtime.startswith("/") and os.access(runtime, os.W_OK)
    own = f"{runtime}/zesd" if is_usable else f"/tmp/zesd-{os.getuid()}"
    try:
        # Anyone can make a folder with our name in /tmp.
        is_ours = os.lstat(own).st_uid == os.getuid() != 0
    except OSError:
        is_ours = False
    return [f"{own}/zesd.sock", _SYSTEM_SOCKET] if is_ours else [_SYSTEM_SOCKET]


def _what_decides_the_device() -> dict[str, str]:
    nodes = glob.glob(glob.escape(os.environ.get("ZESD_FS_ROOT", "")) + "/dev/dri/renderD*")
    usable = [os.path.basename(node) for node in nodes if os.access(node, os.R_OK | os.W_OK)]
    variables = {name: os.environ[name] for name in _DECIDE_THE_DEVICE if os.environ.get(name)}
    if not nodes:
        variables["has_render_nodes"] = "no"
    return {"render_nodes": ",".join(usable), **variables, **_what_slurm_gave()}


def _what_slurm_gave() -> dict[str, str]:
    get = os.environ.get
    # A step without GPUs inherits SLURM_JOB_GPUS, which may be of another node.
    is_step_without = get("SLURM_STEP_ID") and not get("SLURM_GPUS_ON_NODE")
    numbers = get("SLURM_STEP_GPUS") or (None if is_step_without else get("SLURM_JOB_GPUS"))
    told = {"slurm_numbers": numbers} if numbers else {}
    path = f"{get('ZESD_JOBS_DIR') or '/run/zesd-jobs'}/.gpus.{get('SLURM_JOB_ID')}"
    for each in (f"{path}@{get('SLURMD_NODENAME')}", path):
        with contextlib.suppress(OSError), open(each, errors="replace") as grant:
            return {**told, "slurm_grant": grant.read()}
    return told


class _Sample(NamedTuple):
    nanos: int
    microjoules: int
    stretch: int  # The energy between two samples is known if this is the same in both.
    after_gap: int  # The total cannot be told between the sample before and this one.


class _Timeline:
    """The daemon forgets its samples after ten minutes, so those that a region needs are copied."""

    def __init__(self, device: str | None) -> None:
        self._subject = _Subject(device)
        self._samples = [_Sample(0, 0, 0, True)]
        self._first_wanted = self._last_wanted = 0

    def note_the_time(self) -> int:
        with _lock:
            _start_copier()
            self._last_wanted = time.monotonic_ns()
            self._first_wanted = self._first_wanted or self._last_wanted
            return self._last_wanted

    def is_in_use(self) -> bool:
        return time.monotonic_ns() - self._last_wanted < _HISTORY_SECONDS * 10**9

    def copy_samples(self, until: int) -> float:
        """Returns the seconds after which a sample after that time is due, or 0 if none is."""
        with _lock:
            since = self._first_wanted
            if not since or self._samples[-1].nanos >= until:
                return 0
        times = {"since": since, "until": until, "now": time.monotonic_ns()}
        seconds = {name: "%d.%09d" % divmod(nanos, 10**9) for name, nanos in times.items()}
        wait, *lines = self._subject.ask("/v1/samples", _TIMEOUT_SECONDS, **seconds).splitlines()
        read = [_Sample(*map(int, line.split())) for line in lines]
        with _lock:
            self._samples += [each for each in read if each.nanos > self._samples[-1].nanos]
            if len(self._samples) > _MAX_SAMPLES:
                self._thin_out()
            end = self._samples[-1].nanos
            self._first_wanted = 0 if end >= self._last_wanted else max(end, self._first_wanted)
        return int(wait) / 1e3

    def _thin_out(self) -> None:
        """Drops every other sample of the older half."""
        half = len(self._samples) // 4 * 2
        pairs = zip(self._samples[2:half:2], self._samples[3:half:2])
        self._samples[2:half] = [
            kept._replace(after_gap=dropped.after_gap or kept.after_gap) for dropped, kept in pairs
        ]

    def measure(self, begin: int, end: int) -> tuple[float, bool]:
        with _lock:
            first, at_begin, begin_width = self._around(begin, "start")
            last, at_end, end_width = self._around(end, "end")
            if self._samples[first - 1].stretch != self._samples[last].stretch:
                raise Error("the device was not measured all through the region")
            whole = self._samples[last].microjoules - self._samples[first].microjoules
        return (whole + at_begin - at_end) / 1e6, end - begin < max(begin_width, end_width)

    def _around(self, nanos: int, name: str) -> tuple[int, float, int]:
        """The index of the sample after a time, the microjoules until it, and its period."""
        index = bisect.bisect_left(self._samples, (nanos,))
        if index == len(self._samples) or self._samples[index].after_gap:
            raise Error(f"zesd has no reading from around the region's {name}")
        before, after = self._samples[index - 1 : index + 1]
        width = after.nanos - before.nanos
        rest = (after.microjoules - before.microjoules) * (after.nanos - nanos) / width
        return index, rest, width


_lock = threading.RLock()
_timelines: dict[tuple[str | None, ...], _Timeline] = {}
_copier_runs = False


def _timeline_of(device: str | None) -> _Timeline:
    of_device = () if device else ("ZESD_RANK_DEVICE", *_DECIDE_THE_DEVICE)
    key = (device, *map(os.environ.get, ("ZESD_SOCKET", "ZESD_RUN_DIR", *of_device)))
    with _lock:
        if key not in _timelines:
            _timelines[key] = _Timeline(device)
        return _timelines[key]


def _start_copier() -> None:
    global _copier_runs
    if not _copier_runs:
        try:
            threading.Thread(target=_copy_for_ever, name="zesd", daemon=True).start()
            _copier_runs = True
        except RuntimeError:
            pass  # Samples are then copied only when a region's energy is asked for.


def _copy_for_ever() -> None:
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    while True:
        time.sleep(_COPY_EVERY_SECONDS)
        for timeline in filter(_Timeline.is_in_use, list(_timelines.values())):
            try:
                timeline.copy_samples(time.monotonic_ns())
            except Error:
                pass  # Whoever asks for a region's energy is told.


def _after_fork() -> None:
    global _lock, _copier_runs
    _lock, _copier_runs = threading.RLock(), False


os.register_at_fork(after_in_child=_after_fork)
