"""What correct programs cost in CPU time: for one game, and under each built-in spec."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean

import click

from benchmarks import floor
from benchmarks.bench import Bench, check
from benchmarks.meter import metered
from benchmarks.samples import correct
from benchmarks.table import Row
from grader.grading.grade import Grader
from grader.replay.garbage import collect_seldom
from grader.spec.load import load_spec
from grader.submission.read import read_submission

TIMES_PA04 = {"bagels": 3, "warmth": 3, "mastermind": 3, "hilo": 6}
# The same number for each spec, so that each shares its caches among as many.
PROGRAMS = 5


def one_game(bench: Bench) -> list[Row]:
    programs = correct("pa04")
    collect_seldom()  # As in the commands.
    _grade("pa04", programs[:1])  # Loads our modules.
    cpu_seconds, games = _grade("pa04", programs, only_games=True)
    ms = 1000 * cpu_seconds / games
    floor_ms = 1000 * float(subprocess.check_output([sys.executable, "-I", "-S", floor.__file__]))
    result = f"{ms / floor_ms:.1f} times: {ms:.2f} ms against {floor_ms:.2f} ms, over {games:,} games"
    return [Row("CPU for one game, judged, against a bare fork, pty and exit", "4 times", result, ms <= 4 * floor_ms)]


def other_specs(bench: Bench) -> list[Row]:
    _grade("pa04", correct("pa04")[:1])  # Loads our modules.
    pa04_alone, pa04_together = _cpu_for_a_program("pa04")
    rows = []
    for spec, most in TIMES_PA04.items():
        alone, together = _cpu_for_a_program(spec)
        ratios = alone / pa04_alone, together / pa04_together
        result = (
            f"{ratios[0]:.1f} times by `grader check` ({alone:.2f} s against {pa04_alone:.2f} s); "
            f"{ratios[1]:.1f} times in a class of {PROGRAMS} ({together:.2f} s against {pa04_together:.2f} s)"
        )
        rows.append(Row(f"CPU for a correct `{spec}` program", f"{most} times PA04's", result, max(ratios) <= most))
    return rows


def _cpu_for_a_program(spec: str) -> tuple[float, float]:
    """Graded alone from a cold start, and graded among others."""
    programs = correct(spec)[:PROGRAMS]
    return mean(check(program, spec).cpu_seconds for program in programs), _grade(spec, programs)[0] / len(programs)


def _grade(spec_name: str, programs: list[Path], only_games: bool = False) -> tuple[float, int]:
    """CPU seconds and games. The runner's start and the filling of the caches count too."""
    spec, games = load_spec(spec_name), 0
    spec = replace(spec, checks=()) if only_games else spec
    with metered() as cost, Grader(spec) as grader:
        for program in programs:
            result = grader.grade(read_submission(program, spec.limits))
            if result.score != result.max_score:
                raise click.ClickException(f"The correct program {program} lost points, so its time means nothing.")
            games += result.games
    return cost.cpu_seconds, games
