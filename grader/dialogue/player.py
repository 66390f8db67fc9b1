"""Answers the program as a scenario says, and keeps the variables that its expressions use."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from random import Random
from typing import Any

from grader.dialogue.pieces import Piece
from grader.spec.expressions import Expression, ExpressionFailed, NotYetKnown, Template
from grader.spec.model import FROM_SECRET, Call, Rule, Scenario, Spec
from grader.spec.names import START

# Each game gives each answer one of these weights. With equal weights no game would keep to one answer for long.
_WEIGHTS = (0.02, 1, 1, 8)


class Variables(dict[str, Any]):
    """What comes from the reference is worked out only when an expression asks for it."""

    ask_reference: Callable[[str], Any] | None = None
    # The name of the latest message. It gives way to a spec's own variable of that name.
    said = ""

    def __missing__(self, name: str) -> Any:
        if name == "said":
            return self.said
        if self.ask_reference:
            return self.ask_reference(name)
        raise KeyError(name)


class Player:
    def __init__(self, spec: Spec, scenario: Scenario, given: Mapping[str, Any]) -> None:
        self._spec, self._scenario = spec, scenario
        self._replies = {**spec.replies, **scenario.replies}
        self.is_scripted = scenario.input is not None
        self.questions = self._replies.keys() | spec.answers.keys()
        self.variables = Variables(given, typed="", turn=0)
        self.values: list[list[Any]] = [[] for _ in scenario.across]
        self.wanted_secret = False
        # The last answer as the spec writes it, and the call that is running.
        self.last_answer = ""
        self.call: Call | None = None
        self._calls = list(reversed(scenario.calls))
        self._asked: dict[str, int] = {}
        self._last_lines: dict[str, str] = {}
        self._chance = Random(given.get("luck", 0)) if spec.answers else None
        self._weights: dict[str, list[float]] = {}
        self._remember(START)
        self.variables.update(given)

    def question_in(self, pieces: Iterable[Piece]) -> Piece | None:
        """The last one. One that may be a mere mention counts only if there is no other."""
        question = None
        for piece in pieces:
            if piece.name in self.questions and (question is None or question.is_optional or not piece.is_optional):
                question = piece
        return question

    def listen(self, piece: Piece, is_question: bool) -> tuple[Rule, dict[str, Any]] | None:
        """Take in one message. Returns the first rule that it breaks, with the variables as they were."""
        self.variables.said = piece.name
        self.variables.update(piece.values)
        broken = None
        for rule in self._spec.rules_at.get(piece.name, ()):
            with suppress(NotYetKnown):
                if not rule.require(self.variables):
                    broken = rule, dict(self.variables)
                    break
        if self.values:
            self.collect(piece.name)
        if not is_question:
            self._remember(piece.name)
        return broken

    def collect(self, at: str | None) -> None:
        """Note the values that are checked across games; None is the end of the game."""
        for across, values in zip(self._scenario.across, self.values, strict=True):
            if at in (across.at or (None,)):
                with suppress(NotYetKnown):
                    values.append(across.value(self.variables))

    def lines_left(self) -> int:
        return len(self._scenario.input or ()) - int(self.variables["turn"])

    def calls_left(self) -> int:
        return len(self._calls)

    def is_done(self) -> bool:
        return self._holds(self._scenario.until, if_none=False)

    def has_reached(self) -> bool:
        return self._holds(self._scenario.reach, if_none=True)

    def _holds(self, condition: Expression | None, if_none: bool) -> bool:
        try:
            return if_none if condition is None else bool(condition(self.variables))
        except (NotYetKnown, ExpressionFailed):
            return False

    def next_call(self) -> str | None:
        if not self._calls:
            return None
        self.call = self._calls.pop()
        self.last_answer = self.call.call.text(self.variables)
        return self.last_answer

    def answer(self, question: Piece | None) -> str | None:
        """The line to type, or None when the scenario has none."""
        script, turn = self._scenario.input, int(self.variables["turn"])
        if script is not None and turn < len(script):
            line = self.last_answer = script[turn].text(self.variables)
        elif script is None and question:
            line = self._reply(question.name)
        else:
            return None
        self.variables.update(typed=line, turn=turn + 1)
        if question:
            self._remember(question.name)
        return line

    def _reply(self, name: str) -> str:
        reply = self._pick(name)
        try:
            self._last_lines[name] = reply.text(self.variables)
        except NotYetKnown:
            # With no way to work out the secret, play on until the program gives it away.
            if name not in self._last_lines or not set(reply.names) & {*FROM_SECRET, *self._spec.reference_variables}:
                raise
            self.wanted_secret = True
        self.last_answer = reply.source if name not in self._replies else self._last_lines[name]
        return self._last_lines[name]

    def _pick(self, name: str) -> Template:
        if name in self._replies:
            replies = self._replies[name]
            earlier = self._asked.get(name, 0)
            self._asked[name] = earlier + 1
            return replies[earlier] if earlier < len(replies) else replies[-1]
        answers = self._spec.answers[name]
        assert self._chance is not None
        if name not in self._weights:
            self._weights[name] = [self._chance.choice(_WEIGHTS) for _ in answers]
        return self._chance.choices(answers, self._weights[name])[0]

    def _remember(self, name: str) -> None:
        if name not in self._spec.remember:
            return
        for variable, template in self._spec.remember[name].items():
            with suppress(NotYetKnown):
                self.variables[variable] = template(self.variables)
