"""Grades submissions against one spec."""

import os
from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import fields, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import UsageError, reason_for
from grader.grading.failures import in_own_file
from grader.grading.hedging import hedged
from grader.grading.playing import Judge, Played
from grader.grading.result import Document, Item, Line, Result, Status
from grader.grading.scoring import item_for, score_games
from grader.runner import make_runner
from grader.runner.types import Bounds, Job, Runner
from grader.spec import options
from grader.spec.inherit import BUILTIN_ROOT
from grader.spec.load import load_spec
from grader.spec.model import Scenario, Spec, Wording
from grader.spec.options import Kind
from grader.submission.model import FoundProgram, NoProgram, Submission
from grader.submission.program import find_program
from grader.submission.read import read_submission

if TYPE_CHECKING:
    from grader.testing.marker import TestMarker

# Notes on what the runner forgave, such as a file's name in the wrong case.
_MOST_FORGIVEN = 5


def grade(
    spec: Spec | str | os.PathLike[str], submission: str | os.PathLike[str], *, seed: int = 0, python: str | None = None
) -> Result:
    """Grade a file, folder or zip. `python` names the interpreter that runs it."""
    spec = spec if isinstance(spec, Spec) else load_spec(spec)
    with Grader(spec, python=python) as grader:
        return grader.grade(read_submission(Path(submission), spec.limits, private=spec.sources), seed)


class Grader:
    """Keeps the runner, and what is known of the reference, from one submission to the next."""

    def __init__(
        self, spec: Spec, python: str | None = None, private: Iterable[Path] = (), runner: Runner | None = None
    ) -> None:
        self._spec, self._private = spec, tuple(private)
        # A runner that is handed in stays its maker's to close.
        self._owned = ExitStack()
        self._runner = runner or self._owned.enter_context(closing(make_runner(python)))
        self.judge = self._owned.enter_context(closing(Judge(spec)))
        from grader.checks.checker import Checker  # The reference's process starts meanwhile.

        self._checker = Checker(spec)

    def __enter__(self) -> "Grader":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._owned:
            self._checker.close()

    def grade(self, submission: Submission, seed: int = 0) -> Result:
        """A broken spec raises SpecError. A fault of ours is a result with the status `error`."""
        try:
            return self._grade(submission, seed)
        except UsageError:
            raise
        except Exception as error:
            if os.environ.get("GRADER_DEBUG"):
                raise
            reason = reason_for(error)
            message = f"The grader failed, through no fault of this program, so there is no score yet. ({reason})"
            return replace(ungraded(self._spec, submission.name, "error", message), seed=seed)

    def play(self, program: FoundProgram, seed: int) -> tuple[Played, tuple[str, ...]]:
        """The games, and the protections that were in force."""
        if not self._spec.scenarios:
            return Played(), ()
        with closing(self._runner.open(job_for(self._spec, program, self._private))) as session:
            return self.judge.play(session, seed), session.protections

    @cached_property
    def test_marker(self) -> "TestMarker":
        """Grades the student's own tests. Few specs ask for them, so it is imported late."""
        from grader.testing.marker import TestMarker

        def fails_a_scenario(program: FoundProgram) -> bool:
            items = score_games(self._spec, self.play(program, seed=0)[0])
            return any(item.passed is False and item.kind == "behaviour" for item in items)

        job = partial(job_for, self._spec, private=self._private)
        return TestMarker(self._spec, self._runner, job, fails_a_scenario)

    def _grade(self, submission: Submission, seed: int) -> Result:
        spec = self._spec
        program = find_program(submission, spec.program.file, spec.limits)
        collect_findings = self._checker.start(submission, None if isinstance(program, NoProgram) else program)
        if isinstance(program, NoProgram):
            result = ungraded(spec, submission.name, "missing", program.message)
            items = list(result.items[: len(spec.items) - len(spec.checks)])
        else:
            result = self._grade_games(submission.name, program, seed)
            items = list(result.items)
        findings = collect_findings()
        for check in spec.checks:
            found = findings.by_id[check.id]
            if isinstance(check, options.TestsCheck) and spec.solution:
                found = self.test_marker.mark(check, submission, None if isinstance(program, NoProgram) else program)
            hint = f" {check.hint}" if check.hint and found.share is not None and found.share < 1 else ""
            pending = found.pending
            items.append(
                item_for(check, _kind(check), found.share, found.message + hint, review=found.review, pending=pending)
            )
        return replace(
            result,
            score=round(sum(item.score or 0 for item in items) + sum(each.points for each in result.adjustments), 2),
            items=tuple(items),
            seed=seed,
            notes=submission.notes + result.notes,
            documents=tuple(Document(*document) for document in findings.documents),
        )

    def _grade_games(self, name: str, program: FoundProgram, seed: int) -> Result:
        """A result with the items that are judged by playing, and no others."""
        spec = self._spec
        result = ungraded(spec, name, "graded", "")
        result = replace(result, seed=seed, notes=program.notes, file=program.path, source=program.source)
        if not spec.scenarios:
            return replace(result, items=tuple(score_games(spec, Played())))
        job = job_for(spec, program, self._private)
        with closing(self._runner.open(job)) as session:
            misses = self.judge.misses
            played = self.judge.play(session, seed)
            items = tuple(_with_source(item, program) for item in score_games(spec, played))
            result = replace(result, items=items, games=played.runs, protections=session.protections)
            if any(item.failure for item in items):
                # Loaded only now, so that a correct program pays nothing for it.
                from grader.mending.mend import mend
                from grader.mending.trials import Stage

                result = mend(result, played, Stage(spec, self.judge, self._runner, job, session))
        if spec.provisional:
            result = hedged(result, spec, played, self.judge.misses > misses)
        result = replace(
            result, items=tuple(in_own_file(each, spec.program.file, program.path) for each in result.items)
        )
        forgiven = dict.fromkeys(note for game in played.all_games() for note in game.turns[-1].notes)
        result = replace(result, notes=(*result.notes, *list(forgiven)[:_MOST_FORGIVEN]))
        if any(turn.called for game in played.all_games() for turn in game.turns):
            return _with_call_noted(result, spec)
        return result


def _with_call_noted(result: Result, spec: Spec) -> Result:
    note = (
        f"Your file never calls {spec.program.call}(), so running it does not start the program. The grader called "
        f"it for you, which costs nothing. To run it yourself, add the line {spec.program.call}() at the end."
    )
    items = (replace(item, failure=item.failure and replace(item.failure, needs_call=True)) for item in result.items)
    return replace(result, items=tuple(items), notes=(*result.notes, note))


def _with_source(item: Item, program: FoundProgram) -> Item:
    """A syntax error is shown among its neighbouring lines."""
    failure = item.failure
    if not (failure and failure.is_syntax_error):
        return item
    lines = program.files.get(failure.file, b"").decode(errors="replace").split("\n")
    return replace(item, failure=replace(failure, excerpt=_excerpt(lines, failure.line or 0)))


def _excerpt(lines: list[str], wrong: int) -> tuple[Line, ...]:
    """Blank lines are passed over, since indentation is judged by the nearest lines of code."""
    if not 0 < wrong <= len(lines):
        return ()
    written = [number for number, text in enumerate(lines, 1) if text.strip()]
    shown = [*[number for number in written if number < wrong][-2:], wrong]
    shown += [number for number in written if number > wrong][:2]
    return tuple(Line(lines[number - 1], number, number == wrong) for number in shown)


def job_for(spec: Spec, program: FoundProgram, private: tuple[Path, ...] = ()) -> Job:
    bounds = Bounds(**{limit.name: getattr(spec.limits, limit.name) for limit in fields(Bounds)})
    hidden = (*private, *spec.sources, BUILTIN_ROOT / "specs", BUILTIN_ROOT / "reference")
    return Job({**program.files, **spec.course_files}, spec.program.file, spec.program.call, bounds, hidden)


def ungraded(spec: Spec, name: str, status: Status, message: str) -> Result:
    """A result with every item and its full maximum: zero when the program is missing, no score after an error."""
    share = None if status == "error" else 0
    reason = "Not checked." if status == "error" else "There is no program to check."
    items: list[Item] = [item_for(graded, _kind(graded), share, reason) for graded in spec.items]
    return Result(
        name, status, share, spec.max_score, 0, tuple(items), spec.title, message=message, provisional=spec.provisional
    )


def _kind(graded: options.Graded) -> Kind:
    match graded:
        case Scenario():
            return "behaviour"
        case Wording():
            return "wording"
        case options.ManualCheck():
            return graded.kind
        case options.FileNameCheck() | options.PdfCheck():
            return "files"
    return "source"
