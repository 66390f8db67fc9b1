"""Tells a fault by the game that shows it."""

import re
from bisect import bisect_right
from dataclasses import replace

from grader.dialogue.alignment import Kind
from grader.dialogue.explain import explain, lines_to_compare, summarise
from grader.dialogue.game import Fault, Game
from grader.dialogue.pieces import Form, Role
from grader.dialogue.templates import as_rewording
from grader.dialogue.text import line_starts, split_lines, visible
from grader.grading.evidence import ignores_input
from grader.grading.playing import Played
from grader.grading.result import Document, Exchange, Failure, Item, Line, Slip
from grader.grading.stops import describe_later_limit, describe_stop, is_syntax_error
from grader.runner.outcome import Outcome
from grader.runner.types import Ending, Place, Turn
from grader.spec.model import READ, Scenario, Spec
from grader.values import same_result, show_outcome

# A report keeps this much of each turn; a flood is told by its start.
_MAX_LINES = 60
_MAX_LINE_LENGTH, _MAX_FILE_LENGTH = 1000, 2000
IGNORES_INPUT = "The program ignores its input: it printed the same in every game, whatever we typed."


def tell(fault: Fault, item: Scenario, spec: Spec, played: Played) -> Failure:
    game, turn = fault.game, fault.game.turns[fault.turn]
    if fault.kind is Kind.ACROSS and fault.due:
        summary, explanation = f"Over many games: {fault.due.topic}", fault.reason
    elif fault.is_stop:
        summary, explanation = describe_stop(turn, fault.typed, spec.limits, _is_in_a_call(fault))
    else:
        summary, explanation = summarise(fault), explain(fault) + describe_later_limit(turn, spec.limits)
        explanation += f"\n{IGNORES_INPUT}" if fault.typed is not None and ignores_input(played) else ""
    place = place_of_fault(fault, turn)
    # An item's hint is about its logic, and would lead away from a crash or from words that are nearly right.
    takes_hint = not (fault.is_stop or (fault.is_omission and fault.came))
    return Failure(
        cause=f"{item.id}: {summary}",
        summary=summary,
        explanation=explanation,
        hint=fault.hint or (item.hint if takes_hint else ""),
        takes_hint=takes_hint,
        exchanges=tuple(_exchange(fault, index, spec) for index in range(fault.turn + 1)),
        file=place.file if place else "",
        line=place.line if place else None,
        keys=tuple(
            game.typed[index] or "" for index in range(fault.turn) if game.turns[index].ending is Ending.WAITING
        ),
        args=game.setup.args,
        files=tuple(Document(name, text[:_MAX_FILE_LENGTH]) for name, text in game.setup.files.items()),
        has_calls=game.setup.calls,
        seed=game.seed,
        lean=game.lean,
        uses_randomness=turn.drew,
        is_rare=turn.drew and fault.kind is not Kind.ACROSS and _is_rare(fault, played),
        is_syntax_error=is_syntax_error(turn) and fault.is_stop,
    )


def in_own_file(item: Item, graded_as: str, own_name: str) -> Item:
    """The program runs under the name that the spec gives, but its author knows it by their own."""
    failure = item.failure
    if failure is None or graded_as == own_name:
        return item

    def renamed(text: str) -> str:
        return re.sub(rf"(on line \d+ of ){re.escape(graded_as)}", lambda found: found[1] + own_name, text)

    file = own_name if failure.file == graded_as else failure.file
    failure = replace(failure, file=file, explanation=renamed(failure.explanation))
    return replace(item, failure=failure, message=renamed(item.message))


def slip_of(fault: Fault) -> Slip:
    """The words that were due, beside the program's."""
    due, came = fault.due, fault.came
    assert due is not None
    expected, printed = lines_to_compare(fault) or (due.text, came.lead + came.text if came else "")
    place = None if fault.line is None else _place_of_line(fault.game.turns[fault.turn], fault.line)
    phrase = None
    if came and fault.kind in (Kind.REWORDING, Kind.OTHER_WORDS):
        phrase = came.phrase if came.form is Form.REWORDED else as_rewording(due, printed)
    line, source = place.line if place else None, phrase.source if phrase else ""
    return Slip(expected, printed, line, due.label, source, is_written=due.role is Role.RESULT)


def _is_in_a_call(fault: Fault) -> bool:
    return fault.turn > 0 and fault.game.turns[fault.turn - 1].ending is Ending.READY


def _is_rare(fault: Fault, played: Played) -> bool:
    """The same keys went well with other draws, or the mistake showed only in games whose draws lean to an end."""
    keys, games = fault.game.typed[: fault.turn], list(played.all_games())
    alike = (game for game in games if game.setup == fault.game.setup and game.typed[: fault.turn] == keys)
    if any(len(game.turns) > fault.turn and not game.faults for game in alike):
        return True
    showing = [game for game in games if any(each.owner is fault.owner for each in game.faults)]
    has_plain_game = any(game.lean == "none" and game.scenario is fault.game.scenario for game in games)
    return has_plain_game and fault.game.scenario.repeat > 1 and all(game.lean != "none" for game in showing)


def place_of_fault(fault: Fault, turn: Turn) -> Place | None:
    if (line := fault.next_line if fault.line is None else fault.line) is not None:
        return _place_of_line(turn, line)
    if fault.due and fault.due.role is Role.RESULT:
        raised = turn.outcome.raised if turn.outcome and fault.kind is not Kind.ACROSS else None
        return Place(raised.file, raised.line) if raised and raised.file else None
    if turn.place is None and fault.came is None and turn.origins:
        return turn.origins[0][1]
    return turn.place


def _place_of_line(turn: Turn, line: int) -> Place | None:
    """Where a line of this turn's output was printed from."""
    starts = line_starts(turn.text)
    index = bisect_right([offset for offset, _ in turn.origins], starts[min(line, len(starts) - 1)]) - 1
    return turn.origins[max(index, 0)][1] if turn.origins else None


def _exchange(fault: Fault, index: int, spec: Spec) -> Exchange:
    game, turn = fault.game, fault.game.turns[index]
    is_wrong = index == fault.turn and fault.kind is not Kind.ACROSS
    texts = split_lines("" if _is_import(game, index) else turn.text)
    is_prompt = turn.ending is Ending.WAITING and bool(visible(texts[-1]).strip())
    texts = texts if visible(texts[-1]).strip() else texts[:-1]
    marked = _marked_line(fault, len(texts) - 1 if is_prompt else None) if is_wrong else None
    lines = []
    for number, text in enumerate(texts):
        if number < _MAX_LINES or number == marked:
            place = _place_of_line(turn, number)
            source_line = place.line if place and place.file == spec.program.file else None
            lines.append(Line(visible(text)[:_MAX_LINE_LENGTH].rstrip(), source_line, number == marked))
    if len(texts) > len(lines):
        lines.append(Line(f"[… and {len(texts) - len(lines):,} more lines]"))
    due = _due_outcome(game, index)
    if turn.outcome and index and (shown := show_outcome(turn.outcome)):
        lines.append(Line(shown, wrong=is_wrong and marked is None and not (due and same_result(due, turn.outcome))))
    reference = [visible(line).rstrip() for line in split_lines(game.reference[index] or "")]
    if due and game.reference[index] is not None:
        reference.append(show_outcome(due))
    typed = None if index == fault.turn else game.typed[index]
    return Exchange(tuple(lines), typed, tuple(filter(None, reference)), is_prompt, is_wrong)


def _marked_line(fault: Fault, prompt: int | None) -> int | None:
    """The wrong line; the one that follows a missing line; or the question that should not have been asked."""
    if fault.came and fault.came.role is Role.ENDING and fault.came.topic == READ:
        return prompt
    return fault.next_line if fault.line is None else fault.line


def _due_outcome(game: Game, turn: int) -> Outcome | None:
    """What the call that ends in this turn should give."""
    results = (each.piece for each in game.sightings if each.turn == turn and each.piece.role is Role.RESULT)
    return next((value for piece in results for _, value in piece.values if isinstance(value, Outcome)), None)


def _is_import(game: Game, index: int) -> bool:
    return game.setup.calls and index == 0
