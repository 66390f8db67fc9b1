"""One student's share of a batch. Workers do all of it, so that the parent has only to store bytes."""

import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from grader.errors import SpecError, UsageError
from grader.grading.overrides import Rulings, apply_rulings
from grader.grading.result import Result
from grader.lms.container import open_source
from grader.lms.model import Entry, Lms
from grader.spec.load import load_spec
from grader.spec.model import Spec
from grader.submission.model import Unreadable


@dataclass(frozen=True)
class Order:
    entry: Entry
    rulings: Rulings
    # The stored result, when it still holds and only its rulings or its name changed.
    graded: bytes | None


@dataclass(frozen=True)
class Finished:
    score: float | None
    status: str
    page: bytes
    # Packed: the result before and after the rulings, what similarity compares, and the file that the LMS takes back.
    graded: bytes
    adjusted: bytes
    fingerprint: bytes
    feedback: bytes


@dataclass(frozen=True)
class Workshop:
    """What a worker is told once. Calling it sets the worker up."""

    spec: Path
    spec_fingerprint: str
    download: Path
    lms: Lms | None
    private: tuple[Path, ...]
    seed: int
    python: str | None

    @contextmanager
    def __call__(self) -> Iterator[Callable[[Order], Finished]]:
        from grader.grading.grade import Grader, ungraded

        spec = load_spec(self.spec)
        if spec.fingerprint != self.spec_fingerprint:
            raise UsageError(f"{self.spec} changed while the batch was running. Run the command again.")
        with ExitStack() as stack:
            source = stack.enter_context(closing(open_source(self.download)))

            @cache
            def grader() -> Grader:
                return stack.enter_context(Grader(spec, python=self.python, private=self.private))

            def result_of(order: Order) -> Result:
                entry = order.entry
                if order.graded:
                    return unpack_result(order.graded)
                if not entry.files and not entry.folder:
                    return ungraded(spec, entry.name, "missing", "Nothing was handed in.")
                try:
                    submission = source.submission(entry, spec.limits)
                except Unreadable as error:
                    return ungraded(spec, entry.name, "error", str(error))
                try:
                    result = grader().grade(submission, self.seed)
                except SpecError as error:
                    raise SpecError(f"{error}\nThis came to light while grading {entry.name}.") from None
                # Like a worker's death, a fault of the runner may not happen twice.
                return grader().grade(submission, self.seed) if result.status == "error" else result

            yield lambda order: finish(result_of(order), order, spec, self.lms)


def finish(graded: Result, order: Order, spec: Spec, lms: Lms | None) -> Finished:
    from grader.checks.similarity import fingerprint
    from grader.lms.feedback import feedback_file
    from grader.report import as_json, student_page

    entry = order.entry
    notes = (*entry.notes, *graded.notes)
    result = replace(graded, student_name=entry.student_name, student_id=entry.student_id, notes=notes)
    if not entry.files:
        # There is nothing for a person to grade either.
        nothing = (
            replace(item, pending=False, score=0, passed=False) if item.pending else item for item in result.items
        )
        result = replace(result, items=tuple(nothing))
    result = apply_rulings(result, order.rulings, spec.late)
    # Warnings tell the TA what to do.
    shown = replace(result, adjustments=tuple(replace(change, warning="") for change in result.adjustments))
    page = student_page.render(shown).encode("utf-8", "replace")
    before = as_json.dumps(as_json.to_data(graded))
    after = before if result == graded else as_json.dumps(as_json.to_data(result))
    parts = (before.encode(), after.encode(), json.dumps(fingerprint(result.source)).encode())
    packed = (zlib.compress(part, 1) for part in (*parts, feedback_file(lms, entry, shown, page)))
    return Finished(result.score, result.status, page, *packed)


def unpack(part: bytes) -> bytes:
    return zlib.decompress(part)


def unpack_data(part: bytes) -> Any:
    return json.loads(unpack(part))


def unpack_result(part: bytes) -> Result:
    from grader.report import as_json

    return as_json.from_data(unpack_data(part))
