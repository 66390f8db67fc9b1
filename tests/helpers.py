"""Real specs, programs and commands, in few words."""

import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import yaml

from grader.grading.grade import Grader
from grader.spec.load import load_spec
from grader.submission.model import Submission

ROOT = Path(__file__).parents[1]
CLASS = ROOT / "sample_submissions"
GAMES = ("pa04", "bagels", "warmth", "hilo", "mastermind")


def samples_of(game):
    return CLASS if game == "pa04" else ROOT / "tests" / "samples" / game


def labels_of(game):
    return yaml.safe_load((samples_of(game) / "labels.yaml").read_text(encoding="utf-8"))


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def spec_in(folder, text, reference=None):
    """A spec for game.py."""
    head = "program: {file: game.py}\n"
    if reference:
        write(folder / "solution.py", reference)
        head += "reference: solution.py\n"
    return load_spec(write(folder / "spec.yaml", head + dedent(text).lstrip("\n")))


def grade_all(spec, *sources, seed=0):
    with Grader(spec) as grader:
        return [
            grader.grade(Submission("ada", {spec.program.file: dedent(s).lstrip("\n").encode()}), seed) for s in sources
        ]


def graded(spec, source, seed=0):
    result = grade_all(spec, source, seed=seed)[0]
    assert result.status == "graded", result.message
    return result


def lost(result):
    """The explanation of each behaviour or wording item that lost points."""
    return {i.id: i.message for i in result.items if i.passed is False and i.kind in ("behaviour", "wording")}


def edited(source, *replacements):
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def run(*command, cwd=None, typed="", **variables):
    return subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env={**os.environ, "PYTHONUTF8": "1", **variables},
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )


def cli(*arguments, **options):
    done = run(sys.executable, "-m", "grader", *arguments, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done
