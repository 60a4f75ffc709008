"""Many ranks that fetch the XML at once, from a daemon on one CPU."""

import asyncio
import os
import sys
import time

from table import Row

LIMIT_SECONDS = 30


async def fetch_at_once(socket, clients):
    """All connect before any asks."""

    async def connect():
        try:
            return await asyncio.open_unix_connection(socket)
        except OSError:
            return None

    async def fetch(reader, writer):
        writer.write(b"GET /v1/topology.xml HTTP/1.0\r\n\r\n")
        try:
            return (await asyncio.wait_for(reader.read(), LIMIT_SECONDS)).partition(b"\r\n\r\n")[2]
        finally:
            writer.close()

    connections = filter(None, [await connect() for _ in range(clients)])
    return await asyncio.gather(*(fetch(*each) for each in connections), return_exceptions=True)


def measure(lab):
    node, trace = lab.folder / "traced.node", lab.tmpfs / "trace"
    node.write_text(f"include = aurora\ntrace = {trace}\n")
    one_cpu = ("taskset", "-c", str(min(os.sched_getaffinity(0))))
    # No sample falls due meanwhile, so any driver call would be a request's.
    zesd = lab.zesd("crowd", "--simulate", node, "--interval", "60s", under=one_cpu)
    xml = zesd.await_answer("/readyz").get("/v1/topology.xml")
    if "zesPowerGetEnergyCounter" not in trace.read_text():
        sys.exit("bench: the simulator does not trace its calls")
    rows = []
    for clients in (208, 1000):
        calls, began = trace.read_text().count("\n"), time.monotonic()
        replies = asyncio.run(fetch_at_once(lab.tmpfs / "crowd/zesd.sock", clients))
        seconds, served = time.monotonic() - began, replies.count(xml)
        detail = f"{served:,} served in {seconds:.2f} s"
        faults = clients - served + trace.read_text().count("\n") - calls
        rows.append(
            Row(f"{clients:,} clients at once: failures and driver calls", faults, 0, "", detail)
        )
    zesd.stop()
    return rows
