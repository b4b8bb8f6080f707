#!/usr/bin/env python3
"""Reads the log that recorder.c printed with release 1.1, and the one that it prints today.

The figures are worked out from the ticks in recorder.c.
Never edit this file: later releases must pass it as it is.
usage: check_logs.py PROFWIRE RECORDER_CLIENT
"""

import json
import math
import subprocess
import sys
from pathlib import Path
from typing import Any, Dict


def top(log: bytes, *flags: str) -> "subprocess.CompletedProcess[bytes]":
    command = [sys.argv[1], "top", "-", "--format", "json", *flags]
    return subprocess.run(command, input=log, capture_output=True, check=False)


def report(log: bytes, *flags: str) -> Any:
    result = top(log, *flags)
    if result.returncode != 0:
        sys.exit(result.stderr.decode())
    return json.loads(result.stdout)


def expect(record: Dict[str, Any], **figures: float) -> None:
    for key, figure in figures.items():
        if not math.isclose(record[key], figure):
            sys.exit(f"{key} should be {figure} in {record}")


def row(table: Dict[str, Any], name: str) -> Any:
    return {each["name"]: each for each in table["rows"]}[name]


def check(log: bytes) -> None:
    last = report(log)
    expect(last, runs=3, arena_bytes=2048, total_us=7.25, row_count=3)
    expect(last["whole_run"], runs=3, mean_us=7.75, min_us=6.75, max_us=8.75, between_ops_us=0.5)
    expect(row(last, "CONV_2D:0"), time_us=2, min_us=1, max_us=3, first_us=1, run_order=0)
    expect(row(last, "WHILE:1"), time_us=5)
    expect(row(last, "SOFTMAX:2"), time_us=0.25)
    expect(row(last["breakdowns"][0], "ADD:0"), time_us=3, calls=2)
    expect(report(log, "--ticks"), total_ticks=3480)
    if last["name"] != "kws" or top(log, "--dump", "2", "--budget", "8us").returncode != 0:
        sys.exit("the last dump should be that of kws, and within a budget of 8 us")

    # The first dump has an op of 75% of the counter's period, and one after the end of its run.
    first = report(log, "--dump", "1")
    expect(row(first, "CONV_2D:0"), time_us=102.4)
    expect(row(first, "LATE:1"), time_us=1)
    if top(log, "--dump", "1", "--budget", "1s").returncode != 1:
        sys.exit("a gate should refuse a run that ended before its last op")


check(Path(__file__).with_name("recorder.log").read_bytes())
check(subprocess.run([sys.argv[2]], stdout=subprocess.PIPE, check=True).stdout)
