"""A day of 60 cards in the status page, from choosing it until a real browser has drawn it."""

import json
import os
import shutil
import statistics
import urllib.request

import big_node
from lab import CHECKOUT, free_port, run
from table import Row

ROUNDS = 5
DRAW_A_DAY = """
const done = arguments[0];
const frame = () => new Promise(requestAnimationFrame);
const until = async test => { while (!test()) await frame(); };
const when = () => document.querySelector('.when')?.textContent;
until(() => when() === 'Now').then(async () => {
  const began = performance.now();
  span.value = 86400;
  span.dispatchEvent(new Event('change'));
  await until(() => when() === 'Now');
  await frame();
  const took = performance.now() - began;
  charts.dispatchEvent(new KeyboardEvent('keydown', {key: 'Home'}));
  done([took, document.querySelector('[data-field=memory_used_bytes] .figure').textContent]);
});
"""


def write_a_week(folder, addresses):
    folder.mkdir(exist_ok=True)
    run("python3", CHECKOUT / "daemon/src/test/history/write-week.py", folder, *addresses)


class Browser:
    """Headless Chromium, through the WebDriver protocol."""

    def __init__(self, lab):
        self.port = free_port()
        command = ["chromedriver", f"--port={self.port}"]
        self.driver = lab.start("chromedriver", command, {}, self.port).await_answer("/status")
        flags = ["--headless", "--disable-gpu", "--disable-dev-shm-usage", "--no-first-run"]
        flags += ["--disable-background-networking", "--disable-component-update"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        options = {"goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags}}
        self.session = ""
        self.session = "/" + self.ask("", capabilities={"alwaysMatch": options})["sessionId"]

    def ask(self, path, method="POST", **body):
        url = f"http://127.0.0.1:{self.port}/session{self.session}{path}"
        request = urllib.request.Request(url, json.dumps(body).encode(), method=method)
        without_proxies = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with without_proxies.open(request) as reply:
            return json.load(reply)["value"]


def measure(lab):
    node = big_node.write(lab)
    addresses = [
        line[8:20] for line in node.read_text().splitlines() if line.startswith("[device 0")
    ]
    write_a_week(lab.folder / "week", set(addresses))
    daemon = lab.zesd("week", "--simulate", node, "--data-dir", lab.folder / "week")
    daemon.await_answer("/readyz")
    browser, times = Browser(lab), []
    try:
        for _ in range(ROUNDS):
            browser.ask("/url", url=f"http://127.0.0.1:{daemon.port}/")
            took, figure = browser.ask("/execute/async", script=DRAW_A_DAY, args=[])
            if not figure.startswith("60 GiB"):
                raise SystemExit(f"bench: the page shows {figure} for yesterday")
            times.append(took)
    finally:
        browser.ask("", "DELETE")
    daemon.require_health()
    daemon.stop()
    detail = f"the first time {times[0]:.0f} ms"
    return [Row("The page draws a day of 60 cards", statistics.median(times), 1000, " ms", detail)]
