"""Daemons on the simulator and on Intel's driver in the steady state: memory, CPU and scale."""

import statistics
import sys
import time

import big_node
import driver
import extras
from lab import free_port, pss_mib, say
from serving import REQUESTS
from table import Row, ratio
from watched import SCRAPE_SECONDS, WINDOW_SECONDS, FirstMinute, Scraper, Watched

LOAD_SECONDS = 5
HISTORY_SECONDS = 600
HUGE_MACHINE = {"JAVA_TOOL_OPTIONS": "-XX:ActiveProcessorCount=208 -XX:MaxRAM=1t"}
AURORA = ("--simulate", "aurora")


class Steady:
    def __init__(self, lab):
        self.lab = lab
        self.plain = Watched(lab.zesd("plain", *AURORA, installed=lab.install("plain")))
        self.huge = Watched(
            lab.zesd(
                "huge",
                *AURORA,
                installed=lab.install("huge"),
                environment=lab.loader | HUGE_MACHINE,
            )
        )
        self.extras = Watched(extras.start(lab))
        self.tenfold = Watched(lab.zesd("tenfold", "--simulate", big_node.write(lab)))
        time.sleep(3)  # Rates come with the second sample.
        big_node.check(self.tenfold.program)
        self.exporter = Scraper(self.start_node_exporter())
        self.driver = driver.start(lab)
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
        simulated = (self.plain, self.huge, self.extras, self.tenfold)
        for daemon in (*simulated, *self.driver.daemons):
            daemon.align_scrapes()
        self.exporter.phase = self.plain.scraper.phase + 0.2
        self.young = FirstMinute(self.lab.zesd("young", *AURORA))
        self.driver.start_a_young_one()
        time.sleep(SCRAPE_SECONDS)
        self.age = time.monotonic() - self.started
        self.exporter.costs.clear()
        for each in (*simulated, self.driver):
            each.open_window()
        time.sleep(WINDOW_SECONDS)
        for each in (*simulated, self.driver):
            each.close_window()
        self.exporter.require_success(WINDOW_SECONDS)
        self.exporter.ended.set()
        rows = self.driver.rows() + self.cpu_rows() + self.memory_rows()
        points = len(self.plain.program.get_json("/v1/history")["times"])
        # Late ticks cost a full history a few points.
        if warm_up >= HISTORY_SECONDS and points < 0.95 * HISTORY_SECONDS:
            sys.exit(f"bench: the history holds only {points} points")
        for daemon in simulated:
            daemon.stop()
        return rows + self.driver.last_rows()

    def memory_rows(self):
        extras.check(self.extras.program)
        added = pss_mib(self.extras.pids[0]) - pss_mib(self.plain.pids[0])
        cpu = self.extras.percent - self.plain.percent
        rows = [Row("Memory that pods and OTLP add", added, 8, " MiB", f"and {cpu:.2g}% of a core")]
        for daemon, where in ((self.plain, ""), (self.huge, ", told of 208 CPUs and 1 TiB")):
            if where:
                rows.append(daemon.memory_row("Memory (PSS)" + where, 95))
            for path, headers, _ in REQUESTS:
                self.lab.wrk(daemon.program, path, LOAD_SECONDS, headers, connections=16)
            for path in ("/v1/telemetry", "/v1/energy", "/v1/history"):
                self.lab.wrk(daemon.program, path, LOAD_SECONDS)
            rows.append(daemon.memory_row("Memory after load" + where, 130))
        return rows

    def cpu_rows(self):
        plain, tenfold = self.plain, self.tenfold
        exporter_ms = 1e3 * statistics.mean(self.exporter.costs)
        return [
            self.young.row("on the simulated Aurora node", plain),
            Row("Wake-ups a second", plain.wake_ups, 40, "", ""),
            ratio(
                "First /metrics after a sample, CPU against node-exporter",
                plain.scrape_ms,
                exporter_ms,
                0.3,
                "ms",
            ),
            ratio(
                "60 cards against 6, CPU per sample", tenfold.sample_ms, plain.sample_ms, 10, "ms"
            ),
            ratio(
                "60 cards against 6, CPU per scrape", tenfold.scrape_ms, plain.scrape_ms, 10, "ms"
            ),
        ]
