"""What a TA wants to know about a class, gathered in one pass that keeps no more of a result than is shown."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from statistics import fmean, median

from grader.grading.result import Document, Item, Result
from grader.report import findings

# An item is suspect when this share of the students who reached it fail it, and they are not just a handful.
_SUSPECT_SHARE = 0.8
_SUSPECT_AT_LEAST = 5
# Characters of code and reflections inside the page, for the review queue and again for everybody else: about 500
# students each. The rest are a click away, on their own pages.
_WORK_BUDGET = 3_000_000
_LARGEST_WORK = 40_000


@dataclass(frozen=True)
class Student:
    position: int
    submission: str
    name: str
    student_id: str
    status: str
    score: float | None
    max_score: float
    # The title of the item to fix first, or why there is no grade.
    first_problem: str
    other_problems: int
    failed_items: tuple[int, ...]
    adjustments: tuple[str, ...]
    # (what it is about, why a person should look)
    reviews: tuple[tuple[str, str], ...]
    has_documents: bool
    file: str
    # Empty when the page has no room left for them.
    source: str = ""
    documents: tuple[Document, ...] = ()


@dataclass
class ItemTally:
    position: int
    title: str
    max_score: float
    passed: int = 0
    failed: int = 0
    blocked: int = 0
    undecided: int = 0

    @property
    def pass_percent(self) -> float | None:
        checked = self.passed + self.failed + self.blocked
        return 100 * self.passed / checked if checked else None

    @property
    def suspect(self) -> bool:
        return self.failed >= max(_SUSPECT_AT_LEAST, _SUSPECT_SHARE * (self.passed + self.failed))


@dataclass
class Cause:
    summary: str
    example: Item
    example_of: Student
    students: list[Student] = field(default_factory=list)


class ClassSummary:
    def __init__(self) -> None:
        self.students: list[Student] = []
        self.items: dict[str, ItemTally] = {}
        self.protections: Counter[tuple[str, ...]] = Counter()
        self._causes: dict[tuple[str, ...], Cause] = {}
        self._room = {"review": _WORK_BUDGET, "other": _WORK_BUDGET}

    def add(self, result: Result) -> None:
        found = findings.sort_out(result)
        blocked = {item.id for mistake in found.mistakes for item in mistake.blocked}
        failed = []
        for item in result.items if result.status == "graded" else ():
            tally = self.items.setdefault(item.id, ItemTally(len(self.items), item.title, item.max_score))
            tally.passed += item.passed is True
            tally.undecided += item.passed is None
            if item.passed is False:
                tally.blocked += item.id in blocked
                tally.failed += item.id not in blocked
                failed.append(tally.position)
        if result.games:
            self.protections[result.protections] += 1
        student = self._student(result, found, tuple(failed))
        self.students.append(student)
        for mistake in found.mistakes if result.status == "graded" else ():
            for key, summary, example in _causes(mistake.item):
                cause = self._causes.setdefault(key, Cause(summary, example, student))
                if not cause.students or cause.students[-1] is not student:
                    cause.students.append(student)
                if _length(example) < _length(cause.example):
                    cause.example, cause.example_of = example, student

    def _student(self, result: Result, found: findings.Findings, failed: tuple[int, ...]) -> Student:
        reviews = tuple(_reviews(result))
        problems = [mistake.item.title for mistake in found.mistakes]
        student = Student(
            position=len(self.students),
            submission=result.submission,
            name=findings.display_name(result),
            student_id=result.student_id,
            status=result.status,
            score=result.score,
            max_score=result.max_score,
            first_problem=problems[0] if problems and result.status == "graded" else "",
            other_problems=max(0, len(problems) - 1),
            failed_items=failed,
            adjustments=tuple(dict.fromkeys(adjustment.kind for adjustment in result.adjustments)),
            reviews=reviews,
            has_documents=bool(result.documents),
            file=result.file,
        )
        size = len(result.source) + sum(len(document.text) for document in result.documents)
        budget = "review" if reviews else "other"
        if (reviews or result.documents) and size <= min(_LARGEST_WORK, self._room[budget]):
            self._room[budget] -= size
            return replace(student, source=result.source, documents=result.documents)
        return student

    @property
    def causes(self) -> list[Cause]:
        return sorted(self._causes.values(), key=lambda cause: (-len(cause.students), cause.summary))

    @property
    def scores(self) -> list[float]:
        """Of the programs that were graded: a missing one says nothing about how hard the work was."""
        return [each.score for each in self.students if each.status == "graded" and each.score is not None]

    @property
    def averages(self) -> tuple[float | None, float | None]:
        """The median and the mean."""
        scores = self.scores
        return (median(scores), fmean(scores)) if scores else (None, None)

    @property
    def histogram(self) -> list[int]:
        """How many scored in each tenth of the maximum; the eleventh bar is full marks."""
        bars = [0] * 11
        for each in self.students:
            if each.status == "graded" and each.score is not None and each.max_score:
                bars[max(0, min(10, int(round(10 * each.score / each.max_score, 6))))] += 1
        return bars


def _causes(item: Item) -> Iterator[tuple[tuple[str, ...], str, Item]]:
    """The key, the heading and the example of each mistake behind a failed item."""
    for slip in item.slips:
        # One student's slip in "My guess is 50" is another's in "My guess is 27".
        key = ("slip", re.sub(r"\d+", "0", slip.expected), "reworded" if slip.printed else "missing")
        summary = f'{"Wording differs from" if slip.printed else "Never prints"} "{slip.expected}"'
        yield key, summary, replace(item, slips=(slip,), failure=None, message="")
    if item.slips:
        return
    if item.failure:
        yield ("game", item.failure.cause), item.failure.summary or item.title, item
    else:
        yield ("item", item.id), f"Not met: {item.title}", item


def _length(item: Item) -> int:
    return sum(1 + len(turn.printed) for turn in item.failure.exchanges) if item.failure else 0


def _reviews(result: Result) -> Iterator[tuple[str, str]]:
    if result.status != "graded":
        yield "The grader failed" if result.status == "error" else "No program", result.message
    for item in result.items:
        if item.review and item.review != result.message:
            yield item.title, item.review
        elif item.pending and result.status == "graded":
            yield item.title, "Waiting for a person to grade it."
    for adjustment in result.adjustments:
        if adjustment.warning:
            yield adjustment.kind.capitalize(), adjustment.warning
