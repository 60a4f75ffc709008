#!/usr/bin/env python3
"""Runs configurations several times each, prints a table of their energy, and plots their power.

Example: compare.py --grams-per-kwh 350 'fp32=./train' 'bf16=./train --bf16'
"""

import argparse
import csv
import html
import json
import math
import subprocess
import sys
from collections import Counter
from datetime import datetime
from statistics import mean, stdev

JOULES_IN_A_KWH = 3.6e6
COLOURS = ("royalblue", "darkorange", "seagreen", "crimson")


def measure(stem, command):
    flags = ["--output", f"{stem}.json", "--trace", f"{stem}.csv"]
    subprocess.run(["zesd", "run", *flags, "--", "sh", "-c", command], stdout=sys.stderr)
    with open(f"{stem}.json") as file:
        report = json.load(file)
    if not report["complete"] or report["exit_code"] != 0:
        sys.exit(f"{stem}.json is of a run that failed, or was not measured whole")
    return report


def power(stem):
    """The watts of all devices together, by the seconds since the first sample."""
    watts = Counter()
    with open(f"{stem}.csv") as file:
        for row in csv.DictReader(file):
            time = datetime.fromisoformat(row["time"].rstrip("Z"))
            watts[time] += float(row["power_watts"] or "nan")
    first = min(watts)
    whole = {time: value for time, value in watts.items() if not math.isnan(value)}
    return [((time - first).total_seconds(), value) for time, value in whole.items()]


def plot(curves):
    longest = max(x for curve in curves.values() for x, _ in curve) or 1
    highest = max(y for curve in curves.values() for _, y in curve) or 1
    parts = [
        '<path d="M70 20V320H670" fill="none" stroke="black"/>',
        f'<text x="5" y="25">{highest:.0f} W</text><text x="55" y="335">0</text>',
        f'<text x="640" y="340">{longest:.0f} s</text>',
    ]
    for index, (name, curve) in enumerate(curves.items()):
        colour = COLOURS[index % len(COLOURS)]
        points = " ".join(f"{70 + 600 * x / longest},{320 - 300 * y / highest}" for x, y in curve)
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}"/>')
        parts.append(
            f'<text x="680" y="{30 + 20 * index}" fill="{colour}">{html.escape(name)}</text>'
        )
    with open("power.svg", "w") as file:
        file.write('<svg xmlns="http://www.w3.org/2000/svg" width="800" height="350">')
        file.write("".join(parts) + "</svg>\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configurations", nargs="+", metavar="NAME=COMMAND")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--idle-seconds", type=float, default=10)
    parser.add_argument("--grams-per-kwh", type=float, required=True, help="of your grid's CO2")
    args = parser.parse_args()
    if args.repeats < 2 or not all("=" in each for each in args.configurations):
        parser.error("it takes two repeats or more, and NAME=COMMAND for each configuration")
    commands = dict(each.split("=", 1) for each in args.configurations)

    idle = measure("idle", f"sleep {args.idle_seconds}")
    idle_watts = idle["energy_joules"] / idle["seconds"]
    reports = {name: [] for name in commands}
    # In turn, so that a card that warms up favours no configuration.
    for repeat in range(args.repeats):
        for name, command in commands.items():
            reports[name].append(measure(f"{name}.{repeat}", command))

    print(f"{'':12}{'seconds':>12}{'joules':>12}{'deviation':>12}{'above idle':>12}{'g CO2':>12}")
    for name, runs in reports.items():
        seconds, joules = ([run[field] for run in runs] for field in ("seconds", "energy_joules"))
        above_idle = mean(joules) - idle_watts * mean(seconds)
        grams = mean(joules) / JOULES_IN_A_KWH * args.grams_per_kwh
        figures = (mean(seconds), mean(joules), stdev(joules), above_idle, grams)
        print(f"{name:12}" + "".join(f" {figure:11.3f}" for figure in figures))
    plot({name: power(f"{name}.0") for name in commands})


if __name__ == "__main__":
    main()
