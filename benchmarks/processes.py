"""What a whole process costs."""

import os
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    """Of CPU time, user plus system."""
    megabytes: float
    """At the peak. It starts from the parent's, so a benchmark makes its inputs in a child."""
    output: bytes = b""

    def __str__(self) -> str:
        return f"{self.seconds:.{2 if self.seconds < 5 else 1}f} s, {self.megabytes:,.0f} MB"


def measure(*command: str | Path) -> Cost:
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed on {command[-3:]}")
    unit = 1 << 20 if sys.platform == "darwin" else 1 << 10
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit, output)


def median_of_three(*command: str | Path) -> Cost:
    runs = [measure(*command)[:2] for _ in range(3)]
    return Cost(*map(statistics.median, zip(*runs, strict=True)))


def print_row(*cells: object, is_head: bool = False) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
    if is_head:
        print(f"|{' --- |' * len(cells)}")
