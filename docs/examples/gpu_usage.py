#!/usr/bin/env python3
"""Prints a GPU's memory use and energy total. Needs no package, and no privilege."""

import http.client
import json
import os
import socket
import sys
from urllib.parse import quote

SOCKET = os.environ.get("ZESD_SOCKET") or "/run/zesd/zesd.sock"
FIELDS = ("memory_used_bytes", "energy_joules")


class ZesdConnection(http.client.HTTPConnection):
    def connect(self):
        self.sock = socket.socket(socket.AF_UNIX)
        self.sock.settimeout(self.timeout)
        self.sock.connect(SOCKET)


def telemetry(device):
    """All readings of a card or tile, from one sample."""
    connection = ZesdConnection("localhost", timeout=5)
    try:
        connection.request("GET", f"/v1/devices/{quote(os.path.basename(device))}/telemetry")
        response = connection.getresponse()
        document = json.load(response)
    finally:
        connection.close()
    if response.status != 200:
        raise LookupError(document["detail"])
    return document


def reading(document, field):
    if document[field] is None:
        raise LookupError(f"{field} is unavailable: {document['unavailable'][field]}")
    return document[field]


def main():
    if len(sys.argv) != 2:
        usage = f"usage: {sys.argv[0]} DEVICE, such as 0000:18:00.0 or /dev/dri/renderD128"
        print(usage, file=sys.stderr)
        sys.exit(2)
    try:
        document = telemetry(sys.argv[1])
        print("\n".join(f"{field} {reading(document, field)}" for field in FIELDS))
    except LookupError as error:
        sys.exit(str(error))
    except (OSError, ValueError, http.client.HTTPException) as error:
        sys.exit(f"no answer from {SOCKET}: {error}")


if __name__ == "__main__":
    main()
