"""Daemons that are left alone but for a scrape every 15 s: memory, CPU, wake-ups and scale."""

import statistics
import sys
import threading
import time
from datetime import datetime

import big_node
import extras
from driver import DriverPair
from lab import context_switches, cpu_seconds, free_port, get, pss_mib, say
from serving import GZIP, REQUESTS
from table import Row, ratio

SCRAPE_SECONDS = 15
WINDOW_SECONDS = 120
LOAD_SECONDS = 5
HISTORY_SECONDS = 600
HUGE_MACHINE = {"JAVA_TOOL_OPTIONS": "-XX:ActiveProcessorCount=208 -XX:MaxRAM=1t"}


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

    def finish(self):
        """A failed scrape ends the thread, and would make its program look cheap."""
        if not self.is_alive() or len(self.costs) < WINDOW_SECONDS // SCRAPE_SECONDS - 1:
            sys.exit(f"bench: only {len(self.costs)} scrapes of {self.program.log.stem} succeeded")
        self.ended.set()


class Watched:
    """A daemon under a scraper, and what it used in the window."""

    def __init__(self, program):
        self.program = program.await_answer("/readyz")
        self.scraper = Scraper(program)

    def align_scrapes(self):
        """A late tick, as on a busy machine, starts the daemon's schedule anew."""
        sampled = self.program.get_json("/v1/telemetry")["sampled_at"]
        self.scraper.phase = (
            datetime.fromisoformat(sampled.replace("Z", "+00:00")).timestamp() + 0.5
        )

    def open_window(self):
        self.pids = self.program.family()
        self.scraper.costs.clear()
        self.cpu, self.switches = cpu_seconds(*self.pids), context_switches(*self.pids)

    def close_window(self):
        self.cpu = cpu_seconds(*self.pids) - self.cpu
        self.switches = context_switches(*self.pids) - self.switches
        self.scraper.finish()
        self.scrape_ms = 1e3 * statistics.mean(self.scraper.costs)
        self.sample_ms = 1e3 * (self.cpu - sum(self.scraper.costs)) / WINDOW_SECONDS
        self.program.require_health()
        if len(self.pids) != 2:
            sys.exit(f"bench: the daemon had {len(self.pids)} processes, not 2")

    def memory(self, quantity, target):
        server, probe = (pss_mib(pid) for pid in self.pids)
        return Row(
            quantity, server + probe, target, " MiB", f"server {server:.0f}, probe {probe:.0f}"
        )


class Steady:
    def __init__(self, lab):
        self.lab = lab
        aurora = ("--simulate", "aurora")
        self.plain = Watched(lab.zesd("plain", *aurora, installed=lab.install("plain")))
        self.huge = Watched(
            lab.zesd(
                "huge",
                *aurora,
                installed=lab.install("huge"),
                environment=lab.loader | HUGE_MACHINE,
            )
        )
        self.extras = Watched(extras.start(lab))
        self.tenfold = Watched(lab.zesd("tenfold", "--simulate", big_node.write(lab)))
        time.sleep(3)  # Rates come with the second sample.
        big_node.check(self.tenfold.program)
        self.exporter = Scraper(self.start_node_exporter())
        self.driver = DriverPair(lab)
        self.started = time.monotonic()

    def start_node_exporter(self):
        folder, port = self.lab.tmpfs / "textfile", free_port()
        folder.mkdir()
        (folder / "zesd.prom").write_bytes(self.plain.program.get("/metrics"))
        flags = [
            f"--web.listen-address=127.0.0.1:{port}",
            "--web.disable-exporter-metrics",
            "--collector.disable-defaults",
            "--collector.textfile",
            f"--collector.textfile.directory={folder}",
        ]
        program = self.lab.start(
            "exporter", ["prometheus-node-exporter", *flags], self.lab.tools, port
        )
        if b"ze_fabric_port_status" not in program.await_answer("/metrics").get("/metrics"):
            sys.exit("bench: node-exporter does not serve the series")
        return program

    def measure(self, warm_up):
        left = max(SCRAPE_SECONDS, self.started + warm_up - time.monotonic())
        say(f"steady: {left:.0f} s more of warming up, then {WINDOW_SECONDS} s of measuring")
        time.sleep(left - SCRAPE_SECONDS)
        for daemon in (self.plain, self.huge, self.extras, self.tenfold):
            daemon.align_scrapes()
        self.exporter.phase = self.plain.scraper.phase + 0.2
        time.sleep(SCRAPE_SECONDS)
        self.age = time.monotonic() - self.started
        watched = (self.plain, self.huge, self.extras, self.tenfold, self.driver)
        self.exporter.costs.clear()
        for each in watched:
            each.open_window()
        time.sleep(WINDOW_SECONDS)
        for each in watched:
            each.close_window()
        self.exporter.finish()
        rows = self.memory_rows() + self.cpu_rows()
        points = len(self.plain.program.get_json("/v1/history")["times"])
        # Late ticks cost a full history a few points.
        if warm_up >= HISTORY_SECONDS and points < 0.95 * HISTORY_SECONDS:
            sys.exit(f"bench: the history holds only {points} points")
        return rows

    def memory_rows(self):
        extras.check(self.extras.program)
        added = pss_mib(self.extras.pids[0]) - pss_mib(self.plain.pids[0])
        cpu = 100 * (self.extras.cpu - self.plain.cpu) / WINDOW_SECONDS
        rows = [Row("Memory that pods and OTLP add", added, 8, " MiB", f"and {cpu:.2g}% of a core")]
        for daemon, where in ((self.plain, ""), (self.huge, ", told of 208 CPUs and 1 TiB")):
            rows.append(daemon.memory("Memory (PSS)" + where, 115))
            for path, headers, _ in REQUESTS:
                self.lab.wrk(daemon.program, path, LOAD_SECONDS, headers, connections=16)
            for path in ("/v1/telemetry", "/v1/energy", "/v1/history"):
                self.lab.wrk(daemon.program, path, LOAD_SECONDS)
            rows.append(daemon.memory("Memory after load" + where, 130))
        return rows

    def cpu_rows(self):
        plain, tenfold = self.plain, self.tenfold
        shares = f"{plain.sample_ms:.3g} ms a sample, {plain.scrape_ms:.3g} ms a scrape"
        exporter_ms = 1e3 * statistics.mean(self.exporter.costs)
        return [
            Row("CPU, of one core", 100 * plain.cpu / WINDOW_SECONDS, 0.5, "%", shares),
            Row("Wake-ups a second", plain.switches / WINDOW_SECONDS, 40, "", ""),
            *self.driver.rows(WINDOW_SECONDS),
            ratio(
                "First /metrics after a sample, CPU against node-exporter",
                plain.scrape_ms,
                exporter_ms,
                0.3,
                "ms",
            ),
            ratio(
                "60 cards against 6, CPU per sample", tenfold.sample_ms, plain.sample_ms, 11, "ms"
            ),
            ratio(
                "60 cards against 6, CPU per scrape", tenfold.scrape_ms, plain.scrape_ms, 11, "ms"
            ),
        ]
