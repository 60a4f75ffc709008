"""What the start and end of a job cost: the scheduler's scripts, and a node full of ranks."""

import json
import os
import resource
import statistics
import subprocess
import sys
import time

from lab import CHECKOUT, cpu_seconds, run
from table import Row, figure

JOBS = 9
RANKS = 104
SCRIPTS = CHECKOUT / "clients/hooks/slurm"


class Meter:
    """The CPU of the commands that have ended since it was made, and all of the daemon's."""

    def __init__(self, daemon):
        self.pids = daemon.family()
        self.before = self.totals()

    def totals(self):
        ended = resource.getrusage(resource.RUSAGE_CHILDREN)
        return ended.ru_utime + ended.ru_stime, cpu_seconds(*self.pids)

    def seconds(self):
        return [now - before for now, before in zip(self.totals(), self.before)]


def require_complete(reports, count):
    if [json.loads(report)["complete"] for report in reports] != [True] * count:
        sys.exit(f"bench: there are not {count} complete reports: {reports}")


def scheduler_rows(lab):
    jobs, log, settings = (
        lab.tmpfs / "job-files",
        lab.folder / "jobs.jsonl",
        lab.folder / "jobs.conf",
    )
    flags = ["--simulate", "aurora", "--jobs-dir", jobs, "--jobs-log", log]
    daemon = lab.zesd("prolog", *flags).await_answer("/readyz")
    idle = lab.zesd("no-prolog", "--simulate", "aurora").await_answer("/readyz")
    settings.write_text(
        f"ZESD_JOBS_DIR={jobs}\nZESD_GRES_DEVICES=ze0,ze1,ze2,ze3,ze4,ze5\n"
        f"ZESD_SOCKET={lab.tmpfs}/prolog/zesd.sock\nZESD_BIN={lab.installed[0]}/bin/zesd\n"
    )
    rounds = []
    for job in range(1, JOBS + 1):
        slurm = {"SLURM_JOB_ID": str(job), "SLURM_JOB_GPUS": "0,1,2,3,4,5"}
        environment = slurm | {"ZESD_JOBS_CONF": str(settings)}
        meter, without, began = Meter(daemon), Meter(idle), time.monotonic()
        run(SCRIPTS / "prolog", env=environment)
        waited = time.monotonic() - began
        time.sleep(1)
        run(SCRIPTS / "epilog", env=environment)
        while not log.exists() or len(log.read_text().splitlines()) < job:
            time.sleep(0.1)
        scripts, served = meter.seconds()
        served -= without.seconds()[1]
        rounds.append((scripts, served, scripts + served, waited))
    daemon.stop()
    idle.stop()
    require_complete(log.read_text().splitlines(), JOBS)
    scripts, served, both, waited = (1e3 * statistics.median(each) for each in zip(*rounds))
    shares = f"scripts {figure(scripts)}, daemon {figure(served)}"
    return [
        Row("CPU of a prolog and an epilog", both, 100, " ms", shares),
        Row("The prolog returns in", waited, 100, " ms", ""),
    ]


def ranks_row(lab):
    daemon = lab.zesd("ranks", "--simulate", "aurora").await_answer("/readyz")
    commands = lab.installed[0] / "bin"
    # This machine lacks the simulated node's CPUs, so a rank is told of them and is not bound.
    command = [commands / "zesd-place", "--no-bind", commands / "zesd", "run"]
    command += ["--output", lab.folder / "rank.%r.json", "sleep", "1"]
    shared = {"PATH": os.environ["PATH"], "ZESD_SOCKET": f"{lab.tmpfs}/ranks/zesd.sock"}
    shared |= {"MPI_LOCALNRANKS": str(RANKS), "ZESD_CPUS": "0-207", "ZESD_LAUNCHER_CPUS": "0-207"}
    meter, began = Meter(daemon), time.monotonic()
    ranks = [
        subprocess.Popen(
            command,
            env=shared | {"MPI_LOCALRANKID": str(rank), "PMI_RANK": str(rank)},
            stderr=subprocess.DEVNULL,
        )
        for rank in range(RANKS)
    ]
    for rank in ranks:
        rank.wait()
    (own, served), waited = meter.seconds(), time.monotonic() - began
    daemon.stop()
    require_complete([file.read_text() for file in lab.folder.glob("rank.*.json")], RANKS)
    detail = f"ranks {figure(own)}, daemon {figure(served)}; all done in {figure(waited)} s"
    return Row(
        f"CPU of {RANKS} ranks through `zesd-place` and `zesd run`", own + served, 5, " s", detail
    )


def measure(lab):
    return [*scheduler_rows(lab), ranks_row(lab)]
