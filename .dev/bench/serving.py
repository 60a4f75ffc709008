"""CPU per repeated request, against nginx with the very same bytes as static files."""

import getpass
import statistics
import sys
import time

from lab import cpu_seconds, free_port
from table import ratio

GZIP = {"Accept-Encoding": "gzip"}
REQUESTS = (
    ("/metrics", {}, 5),
    ("/v1/topology.xml", {}, 5),
    ("/v1/devices/ze0/telemetry", {}, 7),
    ("/metrics", GZIP, 7),
)
ROUNDS = 5
ROUND_SECONDS = 2
NGINX = """
daemon off; master_process off; user {user}; pid {root}/pid;
events {{}}
http {{
  access_log off; sendfile on; keepalive_requests 1000000;
  client_body_temp_path {root}; proxy_temp_path {root}; fastcgi_temp_path {root};
  uwsgi_temp_path {root}; scgi_temp_path {root};
  server {{ listen 127.0.0.1:{port}; root {root}; }}
}}
"""


def start_nginx(lab, files):
    root, port = lab.folder / "nginx", free_port()
    root.mkdir()
    for number, content in enumerate(files):
        (root / str(number)).write_bytes(content)
    (root / "conf").write_text(NGINX.format(user=getpass.getuser(), root=root, port=port))
    command = ["nginx", "-e", "stderr", "-c", root / "conf"]
    nginx = lab.start("nginx", command, lab.tools, port).await_answer("/0")
    if any(nginx.get(f"/{number}") != content for number, content in enumerate(files)):
        sys.exit("bench: nginx serves other bytes")
    return nginx


def microseconds(lab, program, path, headers):
    """Sampling goes on meanwhile, and counts against zesd."""
    pids = program.family()
    before = cpu_seconds(*pids)
    requests = lab.wrk(program, path, ROUND_SECONDS, headers)
    return 1e6 * (cpu_seconds(*pids) - before) / requests


def measure(lab):
    zesd = lab.zesd("serving", "--simulate", "aurora").await_answer("/readyz")
    time.sleep(2)  # Rates come with the second sample.
    files = [zesd.get(path, headers) for path, headers, _ in REQUESTS]
    nginx = start_nginx(lab, files)
    rows = []
    for number, (path, headers, target) in enumerate(REQUESTS):
        lab.wrk(zesd, path, ROUND_SECONDS, headers)
        rounds = [
            (
                microseconds(lab, zesd, path, headers),
                microseconds(lab, nginx, f"/{number}", headers),
            )
            for _ in range(ROUNDS)
        ]
        ours, theirs = map(statistics.median, zip(*rounds))
        quantity = f"Repeated {'gzipped ' if headers else ''}{path}, CPU against nginx"
        rows.append(
            ratio(quantity, ours, theirs, target, f"µs, {len(files[number]) / 1024:.0f} KiB")
        )
    zesd.stop()
    nginx.stop()
    return rows
