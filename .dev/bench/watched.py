"""A daemon that is left alone but for a scrape every 15 s, and what it uses in a window."""

import statistics
import sys
import threading
import time
from datetime import datetime

from lab import context_switches, cpu_seconds, get, is_java, pss_mib
from serving import GZIP
from table import Row, ratio

SCRAPE_SECONDS = 15
WINDOW_SECONDS = 120


class Scraper(threading.Thread):
    """Scrapes as Prometheus does, but midway between two samples, to tell the costs apart."""

    def __init__(self, program):
        super().__init__(daemon=True)
        self.program, self.phase, self.costs = program, 0, []
        self.ended = threading.Event()
        self.start()

    def run(self):
        connection = self.program.connect()
        while not self.ended.wait(SCRAPE_SECONDS - (time.time() - self.phase) % 1):
            before = cpu_seconds(self.program.pid)
            get(connection, "/metrics", GZIP)
            time.sleep(0.1)  # Collecting the garbage is part of the cost.
            self.costs.append(cpu_seconds(self.program.pid) - before)

    def require_success(self, seconds):
        """A failed scrape ends the thread, and would make its program look cheap."""
        if not self.is_alive() or len(self.costs) < seconds // SCRAPE_SECONDS - 1:
            sys.exit(f"bench: only {len(self.costs)} scrapes of {self.program.log.stem} succeeded")


class Watched:
    def __init__(self, program):
        self.program = program.await_answer("/readyz")
        self.scraper = Scraper(program)

    def align_scrapes(self):
        """A late tick, as on a busy machine, starts the daemon's schedule anew."""
        sampled = self.program.get_json("/v1/jobs")["sampled_at"]
        self.scraper.phase = (
            datetime.fromisoformat(sampled.replace("Z", "+00:00")).timestamp() + 0.5
        )

    def jvms(self):
        return list(filter(is_java, self.program.family()))

    def open_window(self):
        self.pids = self.jvms()
        self.scraper.costs.clear()
        self.opened = time.monotonic()
        self.cpu, self.switches = cpu_seconds(*self.pids), context_switches(*self.pids)

    def close_window(self):
        seconds = time.monotonic() - self.opened
        cpu = cpu_seconds(*self.pids) - self.cpu
        self.percent = 100 * cpu / seconds
        self.wake_ups = (context_switches(*self.pids) - self.switches) / seconds
        self.scraper.require_success(seconds)
        self.scrape_ms = 1e3 * statistics.mean(self.scraper.costs)
        self.sample_ms = 1e3 * (cpu - sum(self.scraper.costs)) / seconds
        self.program.require_health()
        if self.pids != self.jvms():
            sys.exit(f"bench: the processes of {self.program.log.stem} changed in the window")

    def memory_row(self, quantity, target):
        server, probe = (pss_mib(pid) for pid in self.pids)
        return Row(
            quantity, server + probe, target, " MiB", f"server {server:.0f}, probe {probe:.0f}"
        )

    def stop(self):
        self.scraper.ended.set()
        self.program.stop()


class FirstMinute(threading.Thread):
    """Watches a new daemon from the moment that it is ready."""

    def __init__(self, program):
        super().__init__(daemon=True)
        self.watched, self.percent = Watched(program), None
        self.watched.open_window()
        self.start()

    def run(self):
        time.sleep(60)
        self.watched.close_window()
        self.percent = self.watched.percent
        self.watched.stop()

    def row(self, where, steady):
        self.join()
        if self.percent is None:
            sys.exit(f"bench: the first minute {where} could not be measured")
        quantity = f"CPU in the first minute after /readyz {where}, against the steady state"
        return ratio(quantity, self.percent, steady.percent, 1.5, "%")
