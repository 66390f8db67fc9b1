"""`grader spec`: the instructor's tools."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import INPUT_FILE, LOST_POINTS, OUTPUT_FILE, python_option, seed_option
from grader.errors import UsageError

if TYPE_CHECKING:
    from grader.authoring.draft import Recording
    from grader.runner.types import Session


@click.group("spec")
def command() -> None:
    """Write a spec, and come to trust it.

    \b
    Example:
      grader spec init solution.py
    """


@command.command("list")
def list_specs() -> None:
    """Show the built-in specs.

    \b
    Example:
      grader spec list
    """
    from grader.prose import counted
    from grader.spec.inherit import builtin_specs
    from grader.spec.load import load_spec

    for name in builtin_specs():
        spec = load_spec(name)
        click.echo(f"{name:12}{spec.title:24}{spec.program.file:20}{counted(spec.max_score, 'point')}")


@command.command()
def schema() -> None:
    """Print the JSON Schema of a spec, for an editor.

    \b
    Example:
      grader spec schema > spec.schema.json
    """
    from grader.spec.schema import json_schema

    click.echo(json.dumps(json_schema(), indent=1))


@command.command()
@click.argument("spec_name", metavar="SPEC")
@python_option
def check(spec_name: str, python: str | None) -> int:
    """Report every fault of SPEC, and grade its reference. The exit status is 1 if there are faults.

    \b
    Example:
      grader spec check calculator.yaml
    """
    from grader.authoring.review import review_spec
    from grader.prose import counted
    from grader.report.text import inert

    review = review_spec(spec_name, python)
    for label, messages in (("error", review.errors), ("warning", review.warnings)):
        for message in messages:
            click.echo(f"{label}: {inert(message)}")
    if review.errors or review.spec is None:
        click.echo(f"{len(review.errors)} to fix.")
        return LOST_POINTS
    played = f"The reference earns full behaviour marks in {counted(review.games, 'game')}." if review.games else ""
    click.echo(f"{spec_name} is sound: {counted(review.spec.max_score, 'point')}. {played}".strip())
    return 0


@command.command()
@click.argument("spec_name", metavar="SPEC")
@seed_option
@python_option
def audit(spec_name: str, seed: int, python: str | None) -> None:
    """Make small mistakes in the reference of SPEC, and list those that keep full marks.

    \b
    Example:
      grader spec audit calculator.yaml
    """
    from grader.authoring.audit import mutants, survivors
    from grader.spec.load import load_spec

    spec = load_spec(spec_name)
    sources = mutants(spec)
    with click.progressbar(sources, label="Grading mutants", file=sys.stderr) as progress:
        diffs = list(survivors(spec, progress, python, seed))
    for diff in diffs:
        click.echo(f"{diff}\n")
    click.echo(f"{len(sources) - len(diffs)} of {len(sources)} mutants lose points; {len(diffs)} keep full marks.")
    if diffs:
        click.echo("For each of those, see that the handout allows it, or add a scenario that shows it.")


@command.command()
@click.argument("solution", type=INPUT_FILE)
@click.argument("more_inputs", metavar="[INPUT_FILE]...", type=INPUT_FILE, nargs=-1)
@click.option("--input", "inputs", type=INPUT_FILE, multiple=True, help="The lines of one game. Without any, you play.")
@click.option("--out", type=OUTPUT_FILE, help="Default: SOLUTION's name, with .yaml.")
@python_option
def init(
    solution: Path, more_inputs: tuple[Path, ...], inputs: tuple[Path, ...], out: Path | None, python: str | None
) -> None:
    """Play SOLUTION a few times, or give a file of input for each game, and get a spec.

    \b
    Example:
      grader spec init calculator.py --out calculator.yaml
    """
    from grader.authoring.draft import draft_spec
    from grader.files import write_atomically
    from grader.runner import make_runner
    from grader.runner.types import Job
    from grader.spec.options import Limits
    from grader.submission.model import NoProgram
    from grader.submission.program import find_program
    from grader.submission.read import read_submission

    out = out or solution.with_suffix(".yaml")
    if out.exists():
        raise UsageError(f"{out} exists already. Delete it, or choose another name with --out.")
    program = find_program(read_submission(solution, Limits()), solution.name, Limits())
    if isinstance(program, NoProgram):
        raise UsageError(program.message)
    with closing(make_runner(python)) as runner, closing(runner.open(Job(program.files, solution.name))) as session:
        files = (*inputs, *more_inputs)
        recordings = list(_from_files(session, files) if files else _from_keyboard(session))
    write_atomically(out, draft_spec(solution, out, recordings))
    click.echo(f"Wrote {out}. Edit it, then run `grader spec check {out}` and `grader spec audit {out}`.")


def _from_files(session: "Session", files: tuple[Path, ...]) -> Iterator["Recording"]:
    from grader.authoring.draft import record
    from grader.decoding import decode_text

    for seed, file in enumerate(files):
        lines = decode_text(file.read_bytes()).splitlines()
        unread = iter(lines)
        recording = record(session, seed, lambda _, unread=unread: next(unread, None), file.stem)  # type: ignore[misc]
        # With other random numbers the game may last longer.
        recording.typed = lines if recording.is_random else recording.typed
        yield recording


def _from_keyboard(session: "Session") -> Iterator["Recording"]:
    from itertools import count

    from grader.authoring.draft import record

    has_ended = False

    def answer(printed: str) -> str | None:
        nonlocal has_ended
        click.echo(printed, nl=False)
        line = sys.stdin.readline()
        has_ended = not line
        return None if has_ended else line.rstrip("\r\n")

    for seed in count():
        click.secho(f"--- Game {seed + 1} ---", bold=True)
        recording = record(session, seed, answer)
        click.echo("" if has_ended else recording.printed[-1].rstrip("\n"))
        yield recording
        if has_ended or (again := answer("--- Play another game? [Y/n] ")) is None or again.lower().startswith("n"):
            return
