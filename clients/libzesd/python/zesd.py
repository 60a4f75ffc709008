"""Readings of Intel GPUs, and the energy of a region of code, from the zesd daemon.

    with zesd.region("ze0") as r:
        train()
    print(r.joules)

A device is any id, such as "ze0", "ze0.1" or "0000:18:00.0", or an index as this process counts,
such as 1 or "xpu:1". A region also takes a list. None means the caller's own: what zesd-place, Slurm
or ZE_AFFINITY_MASK leaves it. What cannot be told raises Error with the reason.
"""

from __future__ import annotations

import bisect
import contextlib
import functools
import glob
import http.client
import os
import re
import signal
import socket
import stat
import sys
import threading
import time
import warnings
from typing import Callable, NamedTuple, Sequence
from urllib.parse import urlencode

__all__ = ["Error", "Memory", "Region", "memory", "read", "read_text", "region"]

_SYSTEM_SOCKET = "/run/zesd/zesd.sock"
_TIMEOUT_SECONDS = 5.0
_COPY_EVERY_SECONDS = 5.0
_LONGEST_WAIT_SECONDS = 80.0
_HISTORY_SECONDS = 660
_MAX_SAMPLES = 1 << 17
# One read serves the times of a moment. Where they keep coming, the daemon reads on by itself.
_READ_MS = 5
_LONG_READ_MS = 2000
_SOON_AFTER_NANOS = 500_000_000
_AT_ONCE_NANOS = 1_000_000
_SHORT_NANOS = 2_000_000_000
_LATELY_NANOS = 2_500_000_000
_MORE_AT_ONCE_SECONDS = 0.001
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


def read(device: str | int | None, field: str, timeout: float = _TIMEOUT_SECONDS) -> float:
    """A field that is a number or a flag, such as "power_watts"."""
    text = read_text(device, field, timeout)
    if not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text):
        raise Error(f"{field} is not a number")
    return float(text)


def read_text(device: str | int | None, field: str, timeout: float = _TIMEOUT_SECONDS) -> str:
    """Any field as text, such as "memory_health"."""
    return _Subject(_spelled(device)).ask("/v1/read", timeout, field=field).rstrip("\n")


def memory(device: str | int | None = None, timeout: float = _TIMEOUT_SECONDS) -> Memory:
    """Free and total memory, from one sample."""
    free, total = read_text(device, "memory_free_bytes,memory_size_bytes", timeout).split()
    return Memory(int(free), int(total))


def region(
    device: str | int | Sequence[str | int] | None = None,
    *,
    name: str | None = None,
    sync: Callable[[], object] | None = None,
) -> Region:
    """Begins a region. End it with end(), or use it in a with statement.

    Under zesd run, the regions of one name are a phase of its report. sync is called at both ends,
    to wait for the GPU: pass torch.xpu.synchronize.
    """
    return Region(device, name=name, sync=sync)


class Region:
    """Beginning and ending only note the time, and never fail."""

    def __init__(
        self,
        device: str | int | Sequence[str | int] | None = None,
        *,
        name: str | None = None,
        sync: Callable[[], object] | None = None,
    ) -> None:
        self._timeline = _timeline_of(_spelled(device))
        self._phase = self._timeline.subject.query(phase=str(name)[:256]) if name else None
        self._sync = sync
        self._begin = self._note("begin")
        self._end: int | None = None

    def _note(self, edge: str | None) -> int:
        if self._sync:
            self._sync()
        now = self._timeline.note_the_time()
        if edge and self._phase:
            _tell_zesd_run(edge, now, self._phase)
        return now

    def __enter__(self) -> Region:
        if self._end is None and time.monotonic_ns() - self._begin < _AT_ONCE_NANOS:
            return self
        if self._end is None and self._phase:
            _tell_zesd_run("undo", self._begin, self._phase)
        self._begin, self._end = self._note("begin"), None
        return self

    def __exit__(self, *exception: object) -> None:
        self.end()

    def end(self) -> None:
        self._end = self._note("end" if self._end is None else None)

    @property
    def seconds(self) -> float:
        """Its length, or its length so far."""
        return ((self._end or time.monotonic_ns()) - self._begin) / 1e9

    @property
    def joules(self) -> float:
        """What the devices used. This may wait for the next sample."""
        return self._measure()[0]

    @property
    def error_joules(self) -> float:
        """By how much that can be off."""
        return self._measure()[1]

    @property
    def is_estimate(self) -> bool:
        """Whether the region was too short to be known within a tenth."""
        return self._measure()[2]

    def _measure(self) -> tuple[float, float, bool]:
        if self._end is None:
            raise Error("the region has not ended")
        deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
        while (wait := self._timeline.copy_samples(self._end)) and time.monotonic() < deadline:
            time.sleep(wait)
        return self._timeline.measure(self._begin, self._end)


def _spelled(device: object) -> str | None:
    if isinstance(device, (list, tuple, range, set)):
        return ",".join(map(str, device)) or "[]"
    return None if device is None else str(device)


@functools.lru_cache(maxsize=None)
def _phase_file() -> str | None:
    """That of the nearest zesd run above this process."""
    pid = os.getppid()
    with contextlib.suppress(OSError):
        while pid > 0:
            with open(f"/proc/{pid}/stat", "rb") as status:
                fields = status.read().rpartition(b")")[2].split()
            path = f"/dev/shm/zesd-phases.{pid}.{int(fields[19])}"
            if os.path.lexists(path):
                return path
            pid = int(fields[1])
    return None


def _tell_zesd_run(edge: str, nanos: int, query: str) -> None:
    if path := _phase_file():
        with contextlib.suppress(OSError):
            file = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_NOFOLLOW | os.O_NONBLOCK)
            try:
                status = os.fstat(file)
                if stat.S_ISREG(status.st_mode) and status.st_uid == os.geteuid():
                    os.write(file, f"{edge} {nanos} {query}\n".encode())
            finally:
                os.close(file)


def _needs_evidence(device: str | None) -> bool:
    """An index, alone or in a list, counts the devices that this process has."""
    return not device or device.isdigit() or "," in device or device.startswith("xpu:")


class _Subject:
    """Whom to ask, and about which device."""

    def __init__(self, device: str | None) -> None:
        self._sockets = _sockets_to_try()
        named = device or os.environ.get("ZESD_RANK_DEVICE")
        self._query = _what_decides_the_device() if _needs_evidence(named) else {}
        self._query.update({"device": named} if named else {})

    def query(self, **parameters: str) -> str:
        return urlencode({**parameters, **self._query}, errors="replace")

    def ask(self, route: str, timeout: float, **parameters: str) -> str:
        query = self.query(**parameters)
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
    is_usable = os.getuid() != 0 and runtime.startswith("/") and os.access(runtime, os.W_OK)
    own = f"{runtime}/zesd" if is_usable else f"/tmp/zesd-{os.getuid()}"
    try:
        # Anyone can make a folder with our name in /tmp.
        is_ours = os.lstat(own).st_uid == os.getuid()
    except OSError:
        is_ours = False
    private = os.environ.get("ZESD_PRIVATE")
    folders = [f"{own}/{private}"] if is_ours and private else []
    folders += [own] if is_ours and os.getuid() != 0 else []
    return [f"{folder}/zesd.sock" for folder in folders] + [_SYSTEM_SOCKET]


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
    error_microjoules: int = 0  # Its part in the bound of a figure.
    most_watts: int = 0  # Up to it, or 0 if that is not known.


class _Timeline:
    """The daemon forgets its samples after ten minutes, so those that a region needs are copied."""

    def __init__(self, device: str | None) -> None:
        self.subject = _Subject(device)
        self.has_answered = False
        self.read_ms = self._reads_until = self._copied_at = self._times_in_a_row = 0
        self._samples = [_Sample(0, 0, 0, True)]
        self._first_wanted = self._last_wanted = 0

    def note_the_time(self) -> int:
        with _lock:
            _start_copier()
            now = self._last_wanted = time.monotonic_ns()
            self._first_wanted = self._first_wanted or now
            if now >= self._reads_until:
                is_soon = now - self._reads_until < _SOON_AFTER_NANOS
                self._times_in_a_row = self._times_in_a_row + 1 if is_soon else 1
                self.read_ms = _LONG_READ_MS if self._times_in_a_row > 2 else _READ_MS
                self._reads_until = now + self.read_ms * 10**6
                _wants_a_read.set()
            return now

    def needs_a_copy(self) -> bool:
        now = time.monotonic_ns()
        is_in_use = now - self._last_wanted < _HISTORY_SECONDS * 10**9
        return is_in_use and now - self._copied_at > _LATELY_NANOS

    def copy_samples(self, until: int) -> float:
        """Returns the seconds after which a sample after that time is due, or 0 if none is."""
        with _lock:
            since = self._first_wanted
            if not since or self._samples[-1].nanos >= until:
                return 0
            read_ms, self.read_ms, self._copied_at = self.read_ms, 0, time.monotonic_ns()
        times = {"since": since, "until": until, "now": time.monotonic_ns()}
        seconds = {name: "%d.%09d" % divmod(nanos, 10**9) for name, nanos in times.items()}
        reply = self.subject.ask("/v1/samples", _TIMEOUT_SECONDS, read_ms=str(read_ms), **seconds)
        self.has_answered = True
        wait, *lines = reply.splitlines()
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

    def measure(self, begin: int, end: int) -> tuple[float, float, bool]:
        with _lock:
            first, at_begin, begin_error, begin_width = self._around(begin, "start")
            last, at_end, end_error, end_width = self._around(end, "end")
            if self._samples[first - 1].stretch != self._samples[last].stretch:
                raise Error("the device was not measured all through the region")
            whole = self._samples[last].microjoules - self._samples[first].microjoules
            begin_error += self._gain_on_waking(first, last)
        joules, error = (whole + at_begin - at_end) / 1e6, (begin_error + end_error) / 1e6
        is_short = end - begin < max(_SHORT_NANOS, begin_width, end_width)
        return joules, error, is_short and error > joules / 10

    def _gain_on_waking(self, first: int, last: int) -> int:
        """What a sleeping card's counter gains as it wakes may be from before the region."""
        asleep, woken = self._samples[first - 1].microjoules, first
        while woken < last and self._samples[woken].microjoules == asleep:
            woken += 1
        if woken > first and self._samples[woken].after_gap:
            raise Error("the device slept at the region's start, and its counter went on")
        return self._samples[woken].microjoules - asleep if woken > first else 0

    def _around(self, nanos: int, name: str) -> tuple[int, float, float, int]:
        """The index of the sample after a time, the µJ until it and their bound, and its period."""
        index = bisect.bisect_left(self._samples, (nanos,))
        if index == len(self._samples) or self._samples[index].after_gap:
            raise Error(f"zesd has no reading from around the region's {name}")
        before, after = self._samples[index - 1 : index + 1]
        width, gain = after.nanos - before.nanos, after.microjoules - before.microjoules
        rest = gain * (after.nanos - nanos) / width
        rate = (after.most_watts or 1e18) / 1e3
        most = min(gain, rate * (after.nanos - nanos))
        least = max(0, gain - rate * (nanos - before.nanos))
        own = max(before.error_microjoules, after.error_microjoules)
        return index, rest, own + max(abs(most - rest), abs(rest - least)), width


_lock = threading.RLock()
_timelines: dict[tuple[str | None, ...], _Timeline] = {}
_wants_a_read = threading.Event()
_copier_runs = False


def _timeline_of(device: str | None) -> _Timeline:
    of_device = ("ZESD_RANK_DEVICE", *_DECIDE_THE_DEVICE) if _needs_evidence(device) else ()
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
    due, has_warned = time.monotonic() + _COPY_EVERY_SECONDS, False
    while True:
        _wants_a_read.wait(due - time.monotonic())
        _wants_a_read.clear()
        is_due = time.monotonic() >= due
        due = time.monotonic() + _COPY_EVERY_SECONDS if is_due else due
        for timeline in list(_timelines.values()):
            try:
                if timeline.read_ms or (is_due and timeline.needs_a_copy()):
                    while timeline.copy_samples(time.monotonic_ns()) == _MORE_AT_ONCE_SECONDS:
                        pass
            except Error as error:
                # Of a later fault, whoever asks for a region's energy is told.
                if not timeline.has_answered and not has_warned:
                    has_warned = True
                    _warn(f"zesd measures no region: {error}")


def _warn(text: str) -> None:
    try:
        warnings.warn(text, RuntimeWarning, 1)
    except RuntimeWarning:  # Under -W error, which would end only this thread.
        print(text, file=sys.stderr)


def _after_fork() -> None:
    global _lock, _wants_a_read, _copier_runs
    _lock, _wants_a_read, _copier_runs = threading.RLock(), threading.Event(), False


os.register_at_fork(after_in_child=_after_fork)
