"""Writes a week of invented history, in the format that docs/internals/formats.md gives.

Usage: write-week.py FOLDER ADDRESS...   Each card has two tiles, and draws 100 W plus the minute of
the hour, with peaks of 50 W more.
"""

import struct
import sys
import time
import zlib
from pathlib import Path

MINUTES, SECONDS, PARTS = 7 * 24 * 60, 8 * 600, 3


def row(minute):
    means = 100 + minute % 60, 2**30, 0.5, 1.6e9, 60
    peaks = means[0] + 50, *means[1:]
    body = struct.pack(">q", minute * 60_000) + PARTS * struct.pack(">d10f", minute, *means, *peaks)
    return body + struct.pack(">I", zlib.crc32(body))


def main(folder, *addresses):
    now = int(time.time()) // 60
    week = sorted(range(now - MINUTES, now), key=lambda minute: minute % MINUTES)
    head = f"#zesd version=1 parts={PARTS}".ljust(63).encode() + b"\n"
    content = head + b"".join(map(row, week)) + bytes(SECONDS * (12 + 28 * PARTS))
    for address in addresses:
        Path(folder, f"simulated-history.{address}").write_bytes(content)


main(*sys.argv[1:])
