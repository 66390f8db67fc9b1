"""What a scenario expects of one game: `expect` in order, and nothing under `never`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grader.dialogue.page import Entry
from grader.dialogue.saying import Role
from grader.dialogue.vocabulary import Vocabulary
from grader.spec.model import Expected, Scenario, Spec
from grader.spec.phrases import Phrase


@dataclass(frozen=True)
class Goal:
    expect: tuple[str, ...]
    never: frozenset[str]
    vocabulary: Vocabulary


class Goals:
    """Makes each game's goal. Games that look for the same texts share a vocabulary, and so its cache."""

    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._messages = [
            Entry(name, phrase, Role.WORDING if message.wording_only else Role.MESSAGE, spec.ignore, message.labels)
            for name, message in spec.messages.items()
            for phrase in message.phrases
        ]
        self._questions = frozenset([*spec.replies, *(name for each in spec.scenarios for name in each.replies)])
        # With a reference, a text that any scenario expects is compared in all. A bare number could be anything.
        every_text = [expected.text for each in spec.scenarios for expected in each.expect if spec.solution]
        constant = [
            text.source for text in every_text if text and text.is_constant and text.source not in spec.messages
        ]
        self._texts_anywhere = [text for text in dict.fromkeys(constant) if any(map(str.isalpha, text))]
        self._vocabularies: dict[tuple[Any, ...], Vocabulary] = {}

    def of(self, scenario: Scenario, variables: Mapping[str, Any]) -> Goal:
        spec = self._spec
        texts: dict[str, tuple[bool, Role]] = {}

        def name(expected: Expected, role: Role) -> str:
            text = expected.text.text(variables) if expected.text else expected.regex
            if expected.regex or text not in spec.messages:
                texts.setdefault(text, (bool(expected.regex), role))
            return text

        expect = tuple(name(expected, Role.EXPECTED) for expected in scenario.expect)
        never = frozenset([name(expected, Role.FORBIDDEN) for expected in scenario.never])
        every_line = spec.other_lines == "compare" or not (spec.messages or scenario.expect or scenario.never)
        key = (every_line, *texts.items())
        if key not in self._vocabularies:
            unowed = [] if every_line else [text for text in self._texts_anywhere if text not in texts]
            texts |= dict.fromkeys(unowed, (False, Role.EXPECTED))
            entries = [
                Entry(text, Phrase.from_regex(text) if is_regex else Phrase.from_literal(text), role, spec.ignore)
                for text, (is_regex, role) in texts.items()
            ]
            self._vocabularies[key] = Vocabulary(
                spec, self._messages + entries, self._questions, every_line, frozenset(unowed)
            )
        return Goal(expect, never, self._vocabularies[key])


def count_met(expect: Sequence[str], names: Iterable[str]) -> int:
    """How many of the expectations occur among the names, in order."""
    met = 0
    for name in names:
        met += met < len(expect) and name == expect[met]
    return met
