"""Answers the program as a scenario says, and keeps the variables that its expressions use."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from grader.dialogue.saying import Saying
from grader.spec.expressions import Expression, ExpressionFailed, NotYetKnown
from grader.spec.model import Rule, Scenario, Spec
from grader.spec.names import FROM_REFERENCE, START


class Variables(dict[str, Any]):
    """`candidate` and `candidates` are worked out only when an expression asks for them."""

    ask_reference: Callable[[str], Any] | None = None

    def __missing__(self, name: str) -> Any:
        if name in FROM_REFERENCE and self.ask_reference:
            return self.ask_reference(name)
        raise KeyError(name)


class Player:
    def __init__(self, spec: Spec, scenario: Scenario, given: Mapping[str, Any]) -> None:
        self._spec, self._scenario = spec, scenario
        self.replies = {**spec.replies, **scenario.replies}
        self.variables = Variables(given, typed="", turn=0)
        self.values: list[list[Any]] = [[] for _ in scenario.across]
        self.wanted_secret = False
        self._asked: Counter[str] = Counter()
        self._last_answers: dict[str, str] = {}
        self._remember(START)
        self.variables.update(given)

    def question_in(self, sayings: Sequence[Saying]) -> Saying | None:
        asked = [saying for saying in sayings if saying.name in self.replies]
        return ([saying for saying in asked if not saying.doubtful] or asked)[-1] if asked else None

    def snapshot(self, sayings: Sequence[Saying]) -> dict[str, Any]:
        """The variables with these sayings' values, before anything is remembered of them."""
        return {**self.variables, **dict(value for saying in sayings for value in saying.values)}

    def listen(self, saying: Saying, is_question: bool) -> tuple[Rule, dict[str, Any]] | None:
        """Take in one saying. Returns the first rule that it breaks, with the variables as they were."""
        self.variables.update(saying.values)
        broken = None
        for rule in self._spec.rules_at.get(saying.name, ()):
            try:
                if not rule.require(self.variables):
                    broken = rule, dict(self.variables)
                    break
            except NotYetKnown:
                continue
        if self.values:
            self.collect(saying.name)
        if not is_question:
            self._remember(saying.name)
        return broken

    def collect(self, at: str | None) -> None:
        """Note the values that are checked across games; None is the end of the game."""
        for across, values in zip(self._scenario.across, self.values, strict=True):
            if at in (across.at or (None,)):
                with suppress(NotYetKnown):
                    values.append(across.value(self.variables))

    def has_unread_script(self) -> bool:
        return bool(self._scenario.input) and not self.variables["turn"]

    def is_done(self) -> bool:
        return self._holds(self._scenario.until, if_none=False)

    def has_reached(self) -> bool:
        return self._holds(self._scenario.reach, if_none=True)

    def _holds(self, condition: Expression | None, if_none: bool) -> bool:
        try:
            return if_none if condition is None else bool(condition(self.variables))
        except (NotYetKnown, ExpressionFailed):
            return False

    def answer(self, question: Saying | None) -> str | None:
        """The line to type, or None when the scenario has none."""
        script, turn = self._scenario.input, self.variables["turn"]
        if script is not None:
            line = script[turn].text(self.variables) if turn < len(script) else None
        else:
            line = self._reply(question.name) if question else None
        if line is not None:
            self.variables.update(typed=line, turn=turn + 1)
            if question:
                self._remember(question.name)
        return line

    def _reply(self, name: str) -> str:
        replies = self.replies[name]
        reply = replies[min(self._asked[name], len(replies) - 1)]
        self._asked[name] += 1
        try:
            self._last_answers[name] = reply.text(self.variables)
        except NotYetKnown:
            # With no way to work out the secret, play on until the program gives it away.
            if name not in self._last_answers or not set(reply.names) & set(FROM_REFERENCE):
                raise
            self.wanted_secret = True
        return self._last_answers[name]

    def _remember(self, name: str) -> None:
        for variable, template in self._spec.remember.get(name, {}).items():
            try:
                self.variables[variable] = template(self.variables)
            except NotYetKnown:
                continue
