"""The results, as Markdown."""

import os
from pathlib import Path
from typing import NamedTuple, Optional

from lab import JDK, run


class Row(NamedTuple):
    """A quantity meets its target if it is at most that."""

    quantity: str
    value: float
    target: Optional[float]
    unit: str
    detail: str
    earlier: Optional[float] = None


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def ratio(quantity, ours, theirs, target, unit):
    both = f"{figure(ours)} against {figure(theirs)}{'' if unit == '%' else ' '}{unit}"
    return Row(quantity, ours / theirs, target, "×", both)


def verdict(row):
    return "" if row.target is None else "met" if row.value <= row.target else "MISSED"


def print_table(rows, age):
    print("| Quantity | Measured | Target | | 0.2.0 | Detail |\n|---|---|---|---|---|---|")
    for row in rows:
        measured = figure(row.value) + row.unit
        target = "" if row.target is None else f"{row.target}{row.unit}"
        earlier = "" if row.earlier is None else figure(row.earlier) + row.unit
        print(
            "|",
            " | ".join((row.quantity, measured, target, verdict(row), earlier, row.detail)),
            "|",
        )
    cpus = Path("/proc/cpuinfo").read_text().partition("model name")[2].split("\n")[0].strip("\t: ")
    java = run(JDK / "bin/java", "--version").splitlines()[0]
    print(f"\n{os.cpu_count()} CPUs ({cpus}), Linux {os.uname().release}, {java}.")
    if age is not None:
        print(f"The steady state was measured after {age:.0f} s.")
