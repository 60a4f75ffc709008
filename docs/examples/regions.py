#!/usr/bin/env python3
"""Prints the energy of ten steps on this rank's GPU."""

import time

import zesd

steps = []
for _ in range(10):
    with zesd.region() as step:
        time.sleep(0.3)  # Your work goes here.
    steps.append(step)

for step in steps:
    try:
        print(f"{step.joules:.1f} J" + (" (estimate)" if step.is_estimate else ""))
    except zesd.Error as error:
        print(f"unknown: {error}")
