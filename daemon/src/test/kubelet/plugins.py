"""A stand-in for Intel's GPU device plugin and DRA driver: their names and ids, and no devices."""

import json
import os
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import grpc

ROOT = "/var/lib/kubelet"
DRIVER = "gpu.intel.com"
RESOURCES = {"i915": ["card1-0", "card2-0"], "xe": ["card3-0", "card3-1"], "monitoring": ["all"]}


def varint(number):
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + varint(number >> 7)


def message(*fields):
    """Takes pairs of a field's number and its text or bytes."""
    encoded = [(n, v.encode() if isinstance(v, str) else v) for n, v in fields]
    return b"".join(varint(n << 3 | 2) + varint(len(v)) + v for n, v in encoded)


def values(data, field):
    """Of a message that has only short strings and messages."""
    while data:
        size, start = (data[1], 2) if data[1] < 128 else (data[1] - 128 + (data[2] << 7), 3)
        if data[0] >> 3 == field:
            yield data[start : start + size]
        data = data[start + size :]


def serve(path, service, unary, streams=None):
    methods = {name: grpc.unary_unary_rpc_method_handler(call) for name, call in unary.items()}
    for name, call in (streams or {}).items():
        methods[name] = grpc.unary_stream_rpc_method_handler(call)
    server = grpc.server(
        ThreadPoolExecutor(4), [grpc.method_handlers_generic_handler(service, methods)]
    )
    server.add_insecure_port(f"unix://{path}")
    server.start()
    return server


def offer(name, ids):
    def watch(request, context):
        yield message(*((1, message((1, each), (2, "Healthy"))) for each in ids))
        ended = threading.Event()
        context.add_callback(ended.set)
        ended.wait()

    unary = {
        "GetDevicePluginOptions": lambda request, context: b"",
        "Allocate": lambda request, context: message(*((1, b"") for _ in values(request, 1))),
    }
    folder = f"{ROOT}/device-plugins"
    server = serve(f"{folder}/{name}.sock", "v1beta1.DevicePlugin", unary, {"ListAndWatch": watch})
    with grpc.insecure_channel(f"unix://{folder}/kubelet.sock") as kubelet:
        register = kubelet.unary_unary("/v1beta1.Registration/Register")
        about = message((1, "v1beta1"), (2, f"{name}.sock"), (3, f"{DRIVER}/{name}"))
        register(about, wait_for_ready=True)
    return server


def allocated(claim):
    namespace, name = (next(values(claim, field)).decode() for field in (1, 3))
    asked = ["kubectl", "get", "resourceclaim", "-n", namespace, name, "-o", "json"]
    results = json.loads(subprocess.check_output(asked))["status"]["allocation"]["devices"][
        "results"
    ]
    return message(
        *((1, message((1, r["request"]), (2, r["pool"]), (3, r["device"]))) for r in results)
    )


def for_each_claim(answer):
    return lambda request, context: message(
        *(
            (1, message((1, next(values(claim, 2))), (2, answer(claim))))
            for claim in values(request, 1)
        )
    )


def drive_claims():
    endpoint = f"{ROOT}/plugins/{DRIVER}.sock"
    claims = {
        "NodePrepareResources": for_each_claim(allocated),
        "NodeUnprepareResources": for_each_claim(lambda claim: b""),
    }
    about = message((1, "DRAPlugin"), (2, DRIVER), (3, endpoint), (4, "v1.DRAPlugin"))
    registration = {
        "GetInfo": lambda request, context: about,
        "NotifyRegistrationStatus": lambda request, context: b"",
    }
    return [
        serve(endpoint, "k8s.io.kubelet.pkg.apis.dra.v1.DRAPlugin", claims),
        serve(
            f"{ROOT}/plugins_registry/{DRIVER}.sock",
            "pluginregistration.Registration",
            registration,
        ),
    ]


def main():
    servers = drive_claims()
    while True:
        # A kubelet that starts removes the plugins' sockets, which tells them to register anew.
        for name, ids in RESOURCES.items():
            if not os.path.exists(f"{ROOT}/device-plugins/{name}.sock"):
                servers.append(offer(name, ids))
        time.sleep(0.2)


if __name__ == "__main__":
    main()
