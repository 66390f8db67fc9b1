"""The results as Markdown."""

import os
import platform
import re
from dataclasses import dataclass
from pathlib import Path

from grader.grading.workers import usable_cores


@dataclass(frozen=True)
class Row:
    measure: str
    target: str
    result: str
    met: bool


def render(rows: list[Row]) -> str:
    lines = [f"| {row.measure} | {row.target} | {row.result} | {'met' if row.met else '**missed**'} |" for row in rows]
    return "\n".join(["| Measure | Target | Result | Verdict |", "|---|---|---|---|", *lines])


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text(encoding="utf-8"))
    memory_gb = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"Machine: {model[1] if model else platform.machine()}, {usable_cores()} cores, {memory_gb:.0f} GB, "
        f"Linux {platform.release().partition('-')[0]}, Python {platform.python_version()}. "
        f"Load average before the run: {os.getloadavg()[0]:.1f}."
    )
