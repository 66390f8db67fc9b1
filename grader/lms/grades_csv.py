"""grades.csv: our own sheet, with a row for each student and a column for each item."""

from collections.abc import Iterable

from grader.grading.result import Result
from grader.lms.sheet import figure, formula_safe, write_rows
from grader.spec.model import Spec

_FIXED_COLUMNS = ("submission", "name", "student_id", "status", "score", "max_score")


def grades_csv(results: Iterable[Result], spec: Spec) -> bytes:
    ends = ("adjustment", "pending", "review", "notes")
    ids = [item.id for item in spec.items]
    rows = [
        [*_FIXED_COLUMNS, *(formula_safe(f"item {id}" if id in (*_FIXED_COLUMNS, *ends) else id) for id in ids), *ends]
    ]
    for result in results:
        scores = {item.id: "pending" if item.pending else figure(item.score) for item in result.items}
        notes = (result.message, *(change.reason for change in result.adjustments))
        doubts = (*(item.review for item in result.items), *(change.warning for change in result.adjustments))
        rows.append(
            [
                *map(formula_safe, (result.submission, result.student_name, result.student_id, result.status)),
                figure(result.score),
                figure(result.max_score),
                *(scores.get(id, "") for id in ids),
                # Item overrides are in the items' own columns.
                figure(sum(change.points for change in result.adjustments if not change.item)),
                "yes" if result.is_pending else "",
                formula_safe(" ".join(filter(None, doubts))),
                formula_safe(" ".join(filter(None, notes))),
            ]
        )
    return write_rows(rows, bom=True)
