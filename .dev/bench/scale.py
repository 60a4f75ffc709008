"""Ten times the jobs, and ten times the events: what each adds to the CPU of a server with none."""

import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import big_node
from lab import cpu_seconds
from serving import GZIP
from table import ratio

FEW = 25
FEW_LINKS = 30
SECONDS = 15

# The flood guard passes six events of one link in a row.
FLIPS = 6


def added_cpu(quantity, cpus):
    none, few, many = (1e3 * cpu for cpu in cpus)
    if few < 1.05 * none:
        sys.exit(f"bench: {quantity}: {few:.0f} ms cannot be told from the {none:.0f} ms of none")
    return ratio(quantity, many - none, few - none, 10, "ms")


def with_jobs(lab, count):
    folder = lab.tmpfs / f"files-of-{count}-jobs"
    folder.mkdir()
    for job in range(count):
        (folder / str(job)).write_text(f"ze{job % 6}.{job // 6 % 2}\n")
    flags = ["--simulate", "aurora", "--interval", "100ms", "--jobs-dir", folder]
    daemon = lab.zesd(f"{count}-jobs", *flags).await_answer("/readyz")
    for _ in ("warm-up", "measured"):
        before = cpu_seconds(daemon.pid)
        for _ in range(SECONDS * 10 // 3):
            time.sleep(0.3)
            daemon.get("/metrics", GZIP)
            listed = daemon.get_json("/v1/jobs")["jobs"]
    cpu = cpu_seconds(daemon.pid) - before
    daemon.stop()
    if len(listed) != count:
        sys.exit(f"bench: the daemon lists {len(listed)} of {count} jobs")
    return cpu


def with_events(lab, links):
    big, node = big_node.write(lab), lab.folder / f"{links}-links.node"
    ports = re.findall(r"^(\S+@\S+) =", big.read_text(), re.MULTILINE)[:links]
    healthy = f"include = {big}\n"
    degraded = healthy + "".join(f"[port {port}]\nstatus = degraded\n" for port in ports)
    node.write_text(healthy)
    daemon = lab.zesd(f"{links}-links", "--simulate", node, "--interval", "200ms")
    daemon.await_answer("/readyz")
    time.sleep(SECONDS / 2)  # The first compiling is over by then.
    before = cpu_seconds(daemon.pid)
    for flip in range(FLIPS):
        node.with_suffix(".new").write_text(healthy if flip % 2 else degraded)
        node.with_suffix(".new").rename(node)
        time.sleep(SECONDS / FLIPS)
    cpu = cpu_seconds(daemon.pid) - before
    daemon.stop()
    logged = daemon.log.read_text().count(" link ze")
    if logged != FLIPS * links:
        sys.exit(f"bench: the daemon logged {logged} events of {links} links")
    return cpu


def measure(lab):
    counts = (0, FEW, 10 * FEW)
    with ThreadPoolExecutor() as threads:
        jobs = list(threads.map(lambda count: with_jobs(lab, count), counts))
    return [
        added_cpu(f"CPU that {10 * FEW} jobs add, against {FEW}", jobs),
        added_cpu(
            f"CPU that the events of {10 * FEW_LINKS} links add, against {FEW_LINKS}",
            [with_events(lab, links) for links in (0, FEW_LINKS, 10 * FEW_LINKS)],
        ),
    ]
