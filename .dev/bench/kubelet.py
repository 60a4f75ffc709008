"""Answers as a kubelet with 100 pods, of which six hold a card. Usage: kubelet.py SOCKET"""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "daemon/src/test/kubelet"))

from plugins import message, serve


def pod(number):
    card = [(2, message((1, "gpu.intel.com/i915"), (2, f"card{number}-0")))] if number < 6 else []
    return message((1, f"pod-{number}"), (2, "team"), (3, message((1, "main"), *card)))


reply = message(*((1, pod(number)) for number in range(100)))
server = serve(sys.argv[1], "v1.PodResourcesLister", {"List": lambda request, context: reply})
server.wait_for_termination()
