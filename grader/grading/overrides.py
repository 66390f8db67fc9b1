"""The TA's last word on one student, and the order in which it and the late policy apply."""

from dataclasses import dataclass, replace
from datetime import timedelta

from grader.grading.late import apply_late
from grader.grading.result import Adjustment, Result
from grader.spec.options import LatePolicy


@dataclass(frozen=True)
class NewScore:
    """A score set by a person. `item` is empty for the total."""

    item: str
    score: float
    reason: str
    warning: str = ""


@dataclass(frozen=True)
class Rulings:
    """Everything that is applied to a result after grading."""

    scores: tuple[NewScore, ...] = ()
    # After any extension.
    late_by: timedelta = timedelta()
    # For the TA, when it may have been later than that.
    late_doubt: str = ""
    # Extensions and comments: they are shown, and move no points themselves.
    remarks: tuple[Adjustment, ...] = ()


def apply_rulings(result: Result, rulings: Rulings, policy: LatePolicy | None) -> Result:
    """Items first, then the late penalty, then the total: a total set by a person is final."""
    for new in rulings.scores:
        if new.item:
            result = _set_item(result, new)
    if policy:
        result = _with_doubt(apply_late(result, policy, rulings.late_by), rulings.late_doubt)
    for new in rulings.scores:
        if not new.item:
            change = Adjustment("override", new.reason, round(new.score - (result.score or 0), 2), warning=new.warning)
            result = replace(result, score=new.score, adjustments=(*result.adjustments, change))
    return replace(result, adjustments=(*result.adjustments, *rulings.remarks))


def _with_doubt(result: Result, doubt: str) -> Result:
    if not doubt:
        return result
    others = [change for change in result.adjustments if change.kind != "late"]
    charged = [change for change in result.adjustments if change.kind == "late"]
    late = charged[0] if charged else Adjustment("late", "This may have been late. Nothing was taken off.")
    return replace(result, adjustments=(*others, replace(late, warning=doubt)))


def _set_item(result: Result, new: NewScore) -> Result:
    old = next(item for item in result.items if item.id == new.item)
    settled = replace(old, score=new.score, passed=new.score >= old.max_score, pending=False, review="")
    if settled.passed or old.pending:
        settled = replace(settled, message=new.reason or "Graded by a person.", failure=None, slips=(), blocked_by="")
    elif old.passed is not False:
        settled = replace(settled, message=new.reason)
    points = round(new.score - (old.score or 0), 2)
    change = Adjustment("override", new.reason or "Graded by a person.", points, new.item, new.warning)
    return replace(
        result,
        score=None if result.score is None else round(result.score + points, 2),
        items=tuple(settled if item is old else item for item in result.items),
        adjustments=(*result.adjustments, change),
    )
