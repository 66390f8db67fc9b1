"""One mistake costs once: decides which item pays for each fault, and which items have been shown to work."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from grader.dialogue.across import fault_in
from grader.dialogue.record import Fault
from grader.grading.playing import Game, Played, samples
from grader.spec.expressions import ExpressionFailed, NotYetKnown
from grader.spec.model import ACROSS, CRASH, END, LIMIT, NOTHING, Scenario, Spec, Step
from grader.spec.options import Graded

# Who pays for a fault that no pattern claims, from the first choice to the last.
_EXPECTS_ONLY_THIS, _ABOUT_IT, _MET_IT, _EXCUSED, _UNRELATED = range(5)


@dataclass(eq=False)
class Charge:
    game: Game
    fault: Fault
    owner: Scenario | None = None
    # The owner's pattern that claimed it, for its hint.
    step: Step | None = None
    # It follows from another fault of the owner, and would be a poor way to explain that one.
    is_consequence: bool = False

    @property
    def cause(self) -> Hashable:
        return self.fault.cause(is_scripted=self.game.scenario.input is not None)


def may_show(game: Game, item: Graded) -> bool:
    """A game must not come to light through an item that is visible sooner than its own."""
    return game.scenario.visibility in ("visible", item.visibility) or item.visibility == "hidden"


class Blame:
    def __init__(self, spec: Spec, played: Played) -> None:
        self._spec, self._played = spec, played
        self.charges = [Charge(game, fault) for game in played.all_games() for fault in game.record.faults]
        wanted = [
            frozenset().union(*(game.record.wanted for game in games)) for games in played.games.values() if games
        ]
        self._boilerplate = frozenset.intersection(*wanted) if wanted else frozenset()
        self.ignores_input = self._ignores_input()
        self._charge_across()
        self._claim_by_patterns(own_games_only=True)
        self._claim_consequences()
        self._claim_by_patterns(own_games_only=False)
        self._claim_the_rest()
        self._claim_consequences()

    def of(self, scenario: Scenario) -> list[Charge]:
        return [charge for charge in self.charges if charge.owner is scenario]

    def is_shown(self, scenario: Scenario) -> bool:
        """Some game gave positive evidence."""
        games = self._played.games[scenario.id]
        if not all(any(game.record.values[index] for game in games) for index in range(len(scenario.across))):
            return False
        return any(self._shows(game) for game in games)

    def _shows(self, game: Game) -> bool:
        record = game.record
        if self.ignores_input and len(record.outline) > 2:
            return False
        if not record.needed_repairs:
            return record.reached_goal
        # With a message supplied for it, the program must itself have said something that is this scenario's own.
        return record.reached_goal and bool(record.shown & (record.wanted - self._boilerplate or record.wanted))

    def _ignores_input(self) -> bool:
        """It says the same messages in the same order whatever is typed, so where they fit, that is chance."""
        lost = [c for c in self.charges if not c.fault.repaired and c.game.scenario.input is None]
        missed = {
            c.fault.due_names[0] for c in lost if not c.fault.has_wrong_values and c.fault.came not in (CRASH, LIMIT)
        }
        if len(missed) < 2:
            return False
        outlines = [game.record.outline for game in self._played.all_games()]
        longest = max(outlines, key=len)
        return all(outline == longest[: len(outline)] for outline in outlines)

    def _charge_across(self) -> None:
        for scenario in self._spec.scenarios:
            games = self._played.games[scenario.id]
            for index, check in enumerate(scenario.across):
                if scenario.id not in self._played.unfinished and (wrong := fault_in(check, samples(games, index))):
                    telling = [game for game in games if game.record.values[index]]
                    game = next((g for g in telling if check.always and not all(g.record.values[index])), telling[0])
                    record, due = game.record, check.at[0] if check.at else END
                    last = len(record.moments) - 1
                    fault = Fault(last, (due,), ACROSS, None, record.variables, detail=check.name, explanation=wrong)
                    self.charges.append(Charge(game, fault, scenario, Step(hint=check.hint)))

    def _open(self) -> list[Charge]:
        return [charge for charge in self.charges if charge.owner is None]

    def _is_excused(self, scenario: Scenario) -> bool:
        return scenario.once_is_enough and self.is_shown(scenario)

    def _claimants(self) -> list[Scenario]:
        """Scenarios that may be charged; those that have been come first."""
        able = [each for each in self._spec.scenarios if not (each.unchecked or self._is_excused(each))]
        charged = {id(charge.owner) for charge in self.charges}
        return sorted(able, key=lambda scenario: id(scenario) not in charged)

    def _claim_by_patterns(self, own_games_only: bool) -> None:
        """A scenario that met the fault itself comes before one that is only about it."""
        for scenario in self._claimants() if self._open() else ():
            for step in scenario.about:
                matching = [charge for charge in self._open() if _matches(step, charge.fault)]
                if any(c.game.scenario is scenario if own_games_only else may_show(c.game, scenario) for c in matching):
                    for charge in matching:
                        charge.owner, charge.step = scenario, step
                    # One crash is one mistake, whatever was due when it came.
                    stops = {charge.cause for charge in matching if charge.fault.came in (CRASH, LIMIT)}
                    self._absorb(scenario, lambda charge, stops=stops: charge.owner is None and charge.cause in stops)  # type: ignore[misc]

    def _claim_consequences(self) -> None:
        for scenario in self._spec.scenarios:
            if scenario.explains and self.of(scenario):
                self._absorb(scenario, lambda c, steps=scenario.explains: any(_matches(s, c.fault) for s in steps))  # type: ignore[misc]

    def _absorb(self, scenario: Scenario, is_consequence: Callable[[Charge], bool]) -> None:
        for charge in self.charges:
            if charge.owner is not scenario and is_consequence(charge):
                charge.owner, charge.step, charge.is_consequence = scenario, None, True

    def _claim_the_rest(self) -> None:
        by_cause: dict[Hashable, list[Charge]] = defaultdict(list)
        for charge in self._open():
            by_cause[charge.cause].append(charge)
        for charges in by_cause.values():
            owner = self._default_owner(charges)
            for charge in charges:
                charge.owner = owner

    def _default_owner(self, charges: list[Charge]) -> Scenario:
        """The scenario that is most about the messages involved, else the first that met the fault."""
        fault, met = charges[0].fault, [charge.game.scenario for charge in charges]
        involved = {fault.came_name if fault.due[0] == NOTHING else fault.due_names[0]}

        def rank(scenario: Scenario) -> tuple[int, ...]:
            expected = [expected.source for expected in scenario.expect]
            has_met = any(scenario is other for other in met)
            is_unharmed = not self.of(scenario)
            if self._is_excused(scenario):
                return (_EXCUSED if has_met else _UNRELATED), is_unharmed
            if expected and set(expected) <= involved and any(may_show(c.game, scenario) for c in charges):
                return _EXPECTS_ONLY_THIS, not has_met
            if has_met and (involved & set(expected) or fault.came_name in (n.source for n in scenario.never)):
                return _ABOUT_IT, is_unharmed, len(expected)
            return (_MET_IT if has_met else _UNRELATED), is_unharmed

        return min(self._spec.scenarios, key=rank)


def _matches(step: Step, fault: Fault) -> bool:
    # A fault over many games matches only patterns that ask for one.
    if (step.came or fault.came == ACROSS) and fault.came_name not in step.came:
        return False
    if (step.typed and fault.typed not in step.typed) or (step.due and not set(step.due) & set(fault.due_names)):
        return False
    try:
        return step.when is None or bool(step.when(fault.variables))
    except (NotYetKnown, ExpressionFailed):
        return False
