"""From the games that were played to the behaviour and wording items."""

from typing import Any

from grader.dialogue.record import Misworded
from grader.errors import SpecError
from grader.grading.blame import Blame, Charge, may_show
from grader.grading.failures import place_of, tell
from grader.grading.playing import Game, Played
from grader.grading.result import Item, Slip
from grader.spec.model import ACROSS, NOTHING, READ, Scenario, Spec, Wording
from grader.spec.options import Graded, Kind

_LEFT_OUT = "Only the full grader can check this."


def item_for(graded: Graded, kind: Kind, share: float | None, message: str = "", **details: Any) -> Item:
    score = None if share is None else round(graded.points * share, 2)
    passed = None if share is None else share >= 1
    return Item(
        graded.id, graded.title, kind, score, graded.points, passed, message, visibility=graded.visibility, **details
    )


def score_games(spec: Spec, played: Played) -> list[Item]:
    blame = Blame(spec, played)
    items = [_score_scenario(spec, scenario, played, blame) for scenario in spec.scenarios]
    return items + ([_score_wording(spec, spec.wording, played, items)] if spec.wording else [])


def _score_scenario(spec: Spec, scenario: Scenario, played: Played, blame: Blame) -> Item:
    games = played.games[scenario.id]
    if charges := [charge for charge in blame.of(scenario) if may_show(charge.game, scenario)]:
        return _failed(spec, scenario, min(charges, key=lambda charge: _clarity(charge, scenario)))
    undecided = next((game.record.undecided for game in games if game.record.undecided), "")
    if scenario.id in played.unfinished:
        late = f"The program used up its {spec.limits.total_seconds:g} seconds before this could be checked."
        return item_for(scenario, "behaviour", None, late, review=late, pending=True)
    if scenario.unchecked or (spec.provisional and not scenario.has_own_checks):
        return item_for(scenario, "behaviour", None, _LEFT_OUT)
    if blame.is_shown(scenario):
        return item_for(scenario, "behaviour", 1, review=undecided)
    met = [charge for charge in blame.charges if charge.game.scenario is scenario]
    if blame.ignores_input:
        message = "Not shown to work: the program says the same things whatever is typed."
        causes = [charge.owner for charge in (*met, *blame.charges) if not charge.fault.repaired]
        shown = [owner for owner in causes if owner and owner.visibility == "visible"]
        return item_for(scenario, "behaviour", 0, message, blocked_by=shown[0].id if shown else "")
    if not met:
        if spec.provisional:
            return item_for(scenario, "behaviour", None, _LEFT_OUT)
        return item_for(scenario, "behaviour", 1, review=undecided or _why_never_shown(spec, scenario, games))
    blocker = min(met, key=lambda charge: (charge.fault.repaired, charge.fault.moment))
    owner = blocker.owner
    if owner is None or owner.visibility not in ("visible", scenario.visibility):
        return _failed(spec, scenario, Charge(blocker.game, blocker.fault))
    message = f'This could not be checked until the mistake under "{owner.title}" is fixed.'
    return item_for(scenario, "behaviour", 0, message, blocked_by=owner.id)


def _why_never_shown(spec: Spec, scenario: Scenario, games: list[Game]) -> str:
    record = games[0].record
    if record.unmet and all(game.record.was_forced for game in games):
        printed = " / ".join(line for line in (record.moments[-1].reference or "").split("\n") if line.strip())
        waits = ", and then waits for more input" if record.moments[-1].ending == READ else ""
        raise SpecError(
            f'{spec.path}: "{scenario.title}" expects "{record.unmet}", which the reference does not say there. '
            f'It last prints "{printed[-200:]}"{waits}. Correct what the scenario types or expects.'
        )
    missed = f'"{record.unmet}"' if record.unmet else "what this item is about"
    return f"No game came to {missed}, although each was played rightly."


def _clarity(charge: Charge, scenario: Scenario) -> tuple[int, ...]:
    """The shortest game that shows the mistake itself comes first."""
    fault = charge.fault
    is_first = not charge.game.record.faults or fault is charge.game.record.faults[0] or fault.came == ACROSS
    # A spec lists its most telling patterns first.
    rank = next((index for index, step in enumerate(scenario.about) if step is charge.step), -1 if charge.step else 99)
    return charge.is_consequence, rank, not is_first, fault.moment, charge.game.scenario is not scenario


def _failed(spec: Spec, scenario: Scenario, charge: Charge) -> Item:
    failure, fault = tell(charge, scenario, spec), charge.fault
    review = ""
    if fault.came == NOTHING and fault.stand_in and spec.wording and fault.due_names[0] in spec.messages:
        review = f'The program says "{fault.stand_in[:200]}" where a required message is due. Does it mean the same?'
    return item_for(scenario, "behaviour", 0, failure.explanation, failure=failure, review=review)


def _score_wording(spec: Spec, wording: Wording, played: Played, behaviour: list[Item]) -> Item:
    if wording.unchecked:
        return item_for(wording, "wording", None, _LEFT_OUT)
    games = [game for game in played.all_games() if may_show(game, wording)]
    exact = {name for game in games for name in game.record.worded_exactly}
    slips: dict[str, Slip] = {}
    for game in games:
        for slip in (*game.record.slips, *(each for each in game.record.lookalikes if each.name not in exact)):
            if slip.name not in slips:
                slips[slip.name] = _slip(game, slip)
    reworded = {fault.due_names[0] for game in games for fault in game.record.faults if fault.stand_in}
    seen = exact | slips.keys() | (reworded & spec.messages.keys())
    required = len(seen | spec.messages.keys() | {name for game in games for name in game.record.wanted})
    # A message that never came is some behaviour item's fault, unless the program hardly talks at all.
    unseen = required - len(seen) if len(seen) < required / 2 else 0
    if not required:
        return item_for(wording, "wording", float(any(item.passed for item in behaviour)))
    share = 1 - (len(slips) + unseen) / required
    if slips or not unseen:
        subject = f"{len(slips)} of the {required} required messages" if required > 1 else "The required message"
        message = f"{subject} {'is' if len(slips) == 1 else 'are'} not exact."
        return item_for(wording, "wording", share, message if slips else "", slips=tuple(slips.values()))
    causes = [item.id for item in behaviour if item.failure and item.visibility in ("visible", wording.visibility)]
    if not any(item.passed is False for item in behaviour):
        return item_for(wording, "wording", 1)
    message = f"Only {len(seen)} of the {required} required messages could be checked."
    return item_for(wording, "wording", share, message, blocked_by=causes[0] if causes else "")


def _slip(game: Game, slip: Misworded) -> Slip:
    place = None if slip.line is None else place_of(game.turns[slip.moment], slip.line)
    return Slip(slip.expected, slip.printed, place.line if place else None)
