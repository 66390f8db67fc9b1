"""Tells a fault by the game that shows it."""

from bisect import bisect_right

from grader.dialogue.explain import explain, summarise
from grader.dialogue.record import Fault, Moment
from grader.dialogue.text import line_starts, split_lines, visible
from grader.grading.blame import Charge
from grader.grading.result import Exchange, Failure, Line
from grader.grading.stops import describe_stop
from grader.runner.types import Place, Turn
from grader.spec.model import ACROSS, CRASH, LIMIT, NOTHING, READ, Scenario, Spec

# A report keeps this much of each turn; a flood is told by its start.
_MAX_LINES = 60
_MAX_LINE_LENGTH = 1000


def tell(charge: Charge, item: Scenario, spec: Spec) -> Failure:
    game, fault = charge.game, charge.fault
    turn, moments = game.turns[fault.moment], game.record.moments[: fault.moment + 1]
    hint = (charge.step.hint if charge.step else "") or item.hint
    if fault.came in (CRASH, LIMIT):
        summary, explanation = describe_stop(turn, fault.typed, spec.limits)
        # A hint about the game's logic would lead away from a crash, unless it was written for one.
        hint = hint if charge.step and fault.came in charge.step.came else ""
    elif fault.came == ACROSS:
        summary, explanation = f"Over many games: {fault.detail}", fault.explanation
    else:
        summary, explanation = summarise(fault, spec), explain(fault, spec)
    place = _place_of_fault(fault, turn)
    wrong = None if fault.came == ACROSS else fault.moment
    return Failure(
        cause=f"{item.id}: {summary}",
        summary=summary,
        explanation=explanation,
        hint=hint,
        exchanges=tuple(
            _exchange(moment, game.turns[index], spec, index == wrong, fault.line, index == fault.moment)
            for index, moment in enumerate(moments)
        ),
        file=place.file if place else "",
        line=place.line if place else None,
        keys=tuple(moment.typed or "" for moment in moments[:-1]),
        seed=game.seed,
        lean=game.lean,
        uses_randomness=turn.drew,
    )


def _place_of_fault(fault: Fault, turn: Turn) -> Place | None:
    if fault.line is not None:
        return place_of(turn, fault.line)
    if fault.came == ACROSS:
        return None
    if turn.place is None and fault.came == NOTHING and turn.origins:
        return turn.origins[0][1]
    return turn.place


def place_of(turn: Turn, line: int) -> Place | None:
    """Where a line of this turn's output was printed from."""
    starts = line_starts(turn.text)
    index = bisect_right([offset for offset, _ in turn.origins], starts[min(line, len(starts) - 1)]) - 1
    return turn.origins[max(index, 0)][1] if turn.origins else None


def _exchange(
    moment: Moment, turn: Turn, spec: Spec, is_wrong: bool, wrong_line: int | None, is_last: bool
) -> Exchange:
    texts = split_lines(moment.printed)
    is_prompt = moment.ending == READ and bool(visible(texts[-1]).strip())
    texts = texts if visible(texts[-1]).strip() else texts[:-1]
    marked = wrong_line if is_wrong else None
    lines = []
    for index, text in enumerate(texts):
        if index < _MAX_LINES or index == marked:
            place = place_of(turn, index)
            source_line = place.line if place and place.file == spec.program.file else None
            lines.append(Line(visible(text)[:_MAX_LINE_LENGTH].rstrip(), source_line, index == marked))
    if len(texts) > len(lines):
        lines.append(Line(f"[… and {len(texts) - len(lines):,} more lines]"))
    reference = [visible(line).rstrip() for line in split_lines(moment.reference or "")]
    return Exchange(
        tuple(lines), None if is_last else moment.typed, tuple(filter(None, reference)), is_prompt, is_wrong
    )
