"""A result's items in the order that a student should read them. Each mistake is told once."""

from dataclasses import dataclass, field

from grader.grading.result import Adjustment, Item, Result
from grader.prose import counted
from grader.report.text import number

PROVISIONAL = "This score is provisional: the full grader checks more, so your final score may differ."
NOT_YOUR_FAULT = "The grader could not finish. This is not your fault, and it is not a zero: tell your instructor."
_ADJUSTMENT_TITLES = {
    "late": "Late",
    "mend": "Graded on a mended copy",
    "override": "Changed by the course staff",
    "extension": "Extension",
    "comment": "Comment",
}


@dataclass(frozen=True)
class Mistake:
    """A failed item, with the items that failed only because of it."""

    item: Item
    blocked: list[Item] = field(default_factory=list)

    @property
    def cost(self) -> float:
        return points_lost(self.item, *self.blocked)

    @property
    def count(self) -> int:
        """Several mistakes may fail one item."""
        suspects = self.item.failure.suspects if self.item.failure else ()
        return 1 + sum(suspect.is_further for suspect in suspects)

    @property
    def blocked_briefly(self) -> tuple[list[Item], list[Item]]:
        """The blocked items to name and those to count: a syntax error blocks twenty, and is still one mistake."""
        named = len(self.blocked) if len(self.blocked) <= 5 else 3
        return self.blocked[:named], self.blocked[named:]


@dataclass(frozen=True)
class Overview:
    """Every item is in exactly one of these."""

    mistakes: list[Mistake]
    pending: list[Item]
    unchecked: list[Item]
    passed: list[Item]
    # Nothing was graded, for the reason in the result's own message.
    ungraded: list[Item]
    # A person's marks. One that is short of full is a judgement, not a mistake to fix.
    marked: list[Item]


def sort_out(result: Result) -> Overview:
    found = Overview([], [], [], [], [], [])
    failed = []
    # Without a program, only a remark about the other files says anything new.
    no_program = {"", result.message, *(item.message for item in result.items if item.kind != "files")}
    for item in result.items:
        if item.by_hand:
            found.marked.append(item)
        elif item.passed:
            found.passed.append(item)
        elif item.pending:
            found.pending.append(item)
        elif result.status == "error" or (result.status == "missing" and item.message in no_program):
            found.ungraded.append(item)
        elif item.passed is None:
            found.unchecked.append(item)
        else:
            failed.append(item)
    found.mistakes.extend(sorted(_mistakes(failed), key=lambda mistake: _urgency(mistake, result)))
    return found


def _urgency(mistake: Mistake, result: Result) -> tuple[bool, bool, float]:
    """A mistake that hides others comes first, and then those that are hidden."""
    item = mistake.item
    was_mended = any(change.kind == "mend" and change.item == item.id for change in result.adjustments)
    has_hidden = any(other.failure and other.failure.is_hidden for other in result.items)
    is_urgent = mistake.blocked or was_mended or (has_hidden and item.failure)
    return not is_urgent, bool(item.failure and item.failure.is_hidden), -mistake.cost


def _mistakes(failed: list[Item]) -> list[Mistake]:
    by_story: dict[object, Mistake] = {}
    by_id: dict[str, Mistake] = {}
    for item in sorted(failed, key=lambda item: bool(item.blocked_by)):
        story = (item.failure.cause, item.failure.explanation) if item.failure else (item.message, item.slips)
        mistake = by_id.get(item.blocked_by) or by_story.get(story)
        if mistake:
            mistake.blocked.append(item)
        else:
            mistake = by_story[story if item.failure or item.message else item.id] = Mistake(item)
        by_id[item.id] = mistake
    return list(by_story.values())


def points_lost(*items: Item) -> float:
    return sum(item.max_score - item.score for item in items if item.score is not None)


def more_items(items: list[Item]) -> str:
    return f"and {counted(len(items), 'other check')}"


def headline(result: Result, found: Overview) -> str:
    """One sentence on how it went."""
    if result.total_was_set:
        return "A person set this score."
    if result.status == "error":
        return NOT_YOUR_FAULT
    if result.score is None:
        return result.message
    if result.status == "missing":
        return "No program could be graded."
    if (things := sum(mistake.count for mistake in found.mistakes)) > 1:
        return f"{things} things to fix. Start with the first: it matters most."
    if found.mistakes:
        return "One thing to fix."
    if doubtful := sum(bool(item.review) for item in found.passed):
        return f"Nothing was found to fix. A person will look at {counted(doubtful, 'item')} marked for review."
    marked = {item.id for item in found.marked}
    if any(each.kind == "override" and each.points > 0 and each.item not in marked for each in result.adjustments):
        return "No mistake counts against you, since the course staff gave points back."
    if points_lost(*found.marked):
        return "The automatic checks found nothing to fix. The course staff's marks are below."
    if (found.pending or found.unchecked) and not (found.passed or found.marked):
        return "Nothing has been checked yet."
    if any(change.kind == "late" and change.points for change in result.adjustments):
        return "Everything that was checked is right, but it was late."
    if found.pending or found.unchecked or result.provisional:
        return "Everything that was checked is right."
    return "Everything is right. Well done!"


def why_ungraded(result: Result) -> str:
    """A fault of ours is no longer the student's concern once a person has set the score."""
    if result.status == "error":
        return result.message if result.score is None else ""
    # Where no score is due, the headline says why.
    return "" if result.score is None else result.message


def undecided(found: Overview) -> list[str]:
    """Why a score may be below the maximum with nothing wrong."""
    groups = ((found.pending, "waiting for a person to grade"), (found.unchecked, "not checked"))
    totals = ((sum(item.max_score for item in items), state) for items, state in groups)
    return [f"{counted(points, 'point')} {state}" for points, state in totals if points]


def adjustment_title(adjustment: Adjustment, result: Result) -> str:
    """What kind of change it was, to what, and by how much."""
    about = next((item.title for item in result.items if item.id == adjustment.item), adjustment.item)
    change = f"{'+' if adjustment.points > 0 else ''}{number(adjustment.points)}" if adjustment.points else ""
    # The item that pays for a syntax error says nothing about it.
    about = "" if adjustment.kind == "mend" else about
    line = f"line {adjustment.line}" if adjustment.line else ""
    details = ", ".join(part for part in (about, line, change) if part)
    return _ADJUSTMENT_TITLES[adjustment.kind] + (f" ({details})" if details else "")


def display_name(result: Result) -> str:
    return result.student_name or result.submission
