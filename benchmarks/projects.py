"""Times whole projects against a bare Python loop: python benchmarks/projects.py FOLDER...

It repeats the jobs in the folders under new names, in a temporary folder: DSX to 100 and 500 MB, and ISX and Cloud Pak
flows to 100 MB. Every time is of a whole process, on the clock. Linux only. Exits with 1 if a target is missed.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from large_projects import write_dsx, write_flows, write_isx
from startup import seconds_until_shown, with_bytecode_in

LOOP = """
import sys
for line in open(sys.argv[1], encoding="cp1252", errors="replace"):
    key, _, value = line.strip().partition(" ")
"""
# -P keeps the current folder from hiding the installed copy.
DSTUNE = ("-P", "-m", "dstune_tui")
ROUNDS = 5
_BYTECODE = tempfile.TemporaryDirectory()


class Cost(NamedTuple):
    seconds: float
    # Of all its processes together.
    cpu: float
    # Of the largest process.
    megabytes: float


def measure(*arguments: object) -> Cost:
    start = time.perf_counter()
    command, environment = [sys.executable, *map(str, arguments)], with_bytecode_in(_BYTECODE.name)
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{arguments} failed")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 10**6)


def check(path: Path) -> Cost:
    return measure(*DSTUNE, "check", path, "--format", "json")


def worst_job(sample: Path) -> str:
    """It opens on a finding, which is the sign that it is on screen. A larger project starts with the same jobs."""
    command = [sys.executable, *DSTUNE, "check", sample, "--format", "json"]
    printed = subprocess.run(command, capture_output=True, check=False, env=with_bytecode_in(_BYTECODE.name)).stdout
    return json.loads(printed)["ranking"][0]["job"]


def main(folders: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        sample, small, large, isx, flows = (
            Path(folder, name) for name in ("10.dsx", "100.dsx", "500.dsx", "isx", "flows")
        )
        _, jobs, _ = (write_dsx(folders, int(path.stem), path) for path in (sample, small, large))
        others = {"ISX": (isx, write_isx(folders, 100, isx)), "Cloud Pak": (flows, write_flows(folders, 100, flows))}
        opening = [*DSTUNE, str(large), "--job", worst_job(sample)]
        seconds_until_shown(opening, _BYTECODE.name)
        rounds = [
            (
                measure("-c", LOOP, small).seconds,
                *check(small),
                measure(*DSTUNE, "show", "--list", small).seconds,
                seconds_until_shown(opening, _BYTECODE.name)[0],
                measure(*DSTUNE, "check", small).seconds,
            )
            for _ in range(ROUNDS)
        ]
        loop, checking, cpu, megabytes, listing, shown, text = map(statistics.median, zip(*rounds, strict=True))
        # A shared machine's speed drifts from minute to minute, so the long run has a short one on either side.
        before, longest, after = check(small), check(large), check(small)
        costs = {"DSX": (jobs, Cost(checking, cpu, megabytes))}
        costs |= {name: (count, check(path)) for name, (path, count) in others.items()}
    print(f"The loop takes {loop:.2f} s; {len(os.sched_getaffinity(0))} cores")
    for name, (count, cost) in costs.items():
        took = f"{cost.seconds:.1f} s, {cost.seconds / loop:.1f} loops; {cost.cpu:.1f} s of CPU"
        print(f"check of 100 MB of {name}, {count:,} jobs: {took}; {cost.megabytes:.0f} MB")
    growth = longest.seconds / statistics.mean((before.seconds, after.seconds))
    results = [
        (f"check at 100 MB as JSON, {checking:.2f} s, in loops", checking / loop, 2.5),
        (f"check at 100 MB as text, {text:.2f} s, in loops", text / loop, 2.5),
        (f"show --list at 100 MB, {listing:.2f} s, in loops", listing / loop, 0.4),
        (f"one job of 500 MB in the app, {shown:.2f} s, in loops", shown / loop, 2),
        ("largest process of check at 500 MB, in MB", longest.megabytes, 400),
        (f"check at 500 MB, {longest.seconds:.1f} s, against 100 MB", growth, 5.5),
    ]
    for label, value, limit in results:
        print(f"{label:56}{value:8.2f}  (limit {limit})")
    return int(any(value > limit for _, value, limit in results))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
