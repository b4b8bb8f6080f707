#!/usr/bin/env python3
"""Reads the dumps that were saved with release 1.2, and those that stages.cpp sends today.

The figures are worked out from the ticks in stages.cpp, or are the producers' own.
Never edit this file: later releases must pass it as it is.
usage: check_stages.py PROFWIRE STAGES_CLIENT
"""

import json
import math
import subprocess
import sys
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"
SAVED = DATA / "release-1.2"
SCHEMA = ["--schema", str(SAVED / "upload.desc"), "--type", "acme.Upload"]


def top(dump, *flags, status=0):
    command = [sys.argv[1], "top", "-", "--format", "json", *flags]
    result = subprocess.run(command, input=dump, capture_output=True, check=False)
    if result.returncode != status:
        sys.exit(f"{flags} should exit with {status}: {result.stderr.decode()}")
    return json.loads(result.stdout or "null")


def expect(record, **figures):
    for key, figure in figures.items():
        if not math.isclose(record[key], figure, rel_tol=1e-6):
            sys.exit(f"{key} should be {figure} in {record}")


def named(records, name):
    return {each["name"]: each for each in records}[name]


def check(dump, *flags):
    report = top(dump, *flags)
    expect(report, runs=2, arena_bytes=2048, total_us=52.5, row_count=2)
    expect(report["whole_run"], mean_us=53, min_us=48, max_us=58, between_ops_us=0.5)
    expect(named(report["rows"], "front end:0"), time_us=37.5, calls=3)
    expect(named(report["rows"], "classifier:1"), time_us=15, min_us=10, max_us=20)
    front_end = named(report["breakdowns"], "front end:0")
    expect(named(front_end["rows"], "MUL:0"), time_us=7.5, max_us=2.5)
    expect(named(front_end["rows"], "MUL:1"), time_us=30)
    totals = sorted((each["kind"], each["total_us"]) for each in report["breakdowns"])
    if totals != [("initialization", 100), ("stage", 15), ("stage", 37.5)]:
        sys.exit(f"the breakdowns are {totals}")
    top(dump, *flags, "--deadline", "58us", "--arena-budget", "2K")
    top(dump, *flags, "--deadline", "57us", status=3)
    top(dump, *flags, "--arena-budget", "2KB", status=3)


for way, file, flags in [
    ("frames", "frames.log", []),
    ("c", "frames.log", []),
    ("binary", "streamed.pb", []),
    ("upload", "upload.pb", SCHEMA),
]:
    check((SAVED / file).read_bytes(), *flags)
    check(subprocess.run([sys.argv[2], way], stdout=subprocess.PIPE, check=True).stdout, *flags)

# What `convert --to binary` made of models/mixed.LogCsv.log at 25 MHz. The ticks and the MACs are
# those of that folder's tables.
micro = (SAVED / "from-micro.pb").read_bytes()
expect(top(micro, "--ticks"), runs=5, total_ticks=513358.4)
layers = top(micro, "--model", str(DATA / "models/mixed.tflite"))
expect(named(layers["rows"], "CONV_2D:0"), macs=10368)

# The same of benchmark_model/while.table.txt, and of its first 92 lines, which lack the total.
expect(top((SAVED / "from-console.pb").read_bytes(), "--budget", "1s"), runs=20, total_us=487.05)
top((SAVED / "from-cut-console.pb").read_bytes(), "--budget", "1s", status=1)
