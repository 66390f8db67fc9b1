"""check50, run with the checks in check50_pa04/."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import click

from benchmarks.meter import Cost, metered

CHECKS = Path(__file__).resolve().with_name("check50_pa04")
CHECK_COUNT = 6


@dataclass(frozen=True)
class Verdict:
    passed: bool
    games: int


def check_all(check50: Path, submissions: list[Path], at_once: int, workers: int) -> tuple[Cost, list[Verdict]]:
    """check50 takes one submission, so `at_once` copies of it run. Each shares its checks among `workers`."""
    with metered() as cost, ThreadPoolExecutor(at_once) as pool:
        verdicts = list(pool.map(lambda submission: _check(check50, submission, workers), submissions))
    return cost, verdicts


def _check(check50: Path, submission: Path, workers: int) -> Verdict:
    # The checks start `python3`, which must be an interpreter and not a version manager's slow shim.
    path = f"{check50.parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [check50, "--dev", CHECKS, "-o", "json", "--log-level", "error"],
        cwd=submission,
        env={**os.environ, "PATH": path, "CHECK50_WORKERS": str(workers)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    try:
        results = json.loads(done.stdout)["results"]
    except (ValueError, KeyError):
        raise click.ClickException(f"check50 failed on {submission}:\n{done.stdout}{done.stderr}") from None
    games = sum(line.startswith("running ") for result in results for line in result["log"])
    return Verdict(all(result["passed"] for result in results), games)
