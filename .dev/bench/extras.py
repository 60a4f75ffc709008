"""A daemon with pods and OTLP on, beside stand-ins for a kubelet and a receiver."""

import http.server
import sys
import threading

from lab import HERE, stack_environment


class Receiver(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *arguments):
        pass


def start(lab):
    receiver = http.server.HTTPServer(("127.0.0.1", 0), Receiver)
    threading.Thread(target=receiver.serve_forever, daemon=True).start()
    socket = lab.tmpfs / "kubelet.sock"
    kubelet = ["python3", "-B", HERE / "kubelet.py", socket]
    lab.start("kubelet", kubelet, stack_environment("kubernetes"))
    flags = ["--simulate", "aurora", "--kubelet-socket", socket]
    flags += ["--otlp-endpoint", f"http://127.0.0.1:{receiver.server_port}"]
    every_15_s = {"OTEL_METRIC_EXPORT_INTERVAL": "15000"}
    installed = lab.install("extras")
    return lab.zesd("extras", *flags, installed=installed, environment=lab.loader | every_15_s)


def check(daemon):
    if len(daemon.get_json("/v1/jobs")["jobs"]) != 6:
        sys.exit("bench: the daemon does not list the six pods")
