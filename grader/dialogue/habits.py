"""What a program's earlier games have taught about its way of talking."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from grader.dialogue.saying import Form, Reading, Saying
from grader.dialogue.text import NUMBER, numbers_in


@dataclass
class Habits:
    # It reads one line before the game starts ("press Enter"), after this prompt.
    pauses: bool = False
    pause_prompt: str | None = None
    floods: bool = False
    turns_astray: int = 0
    # Messages that it has printed with no words of its own beside them.
    _said_plainly: set[str] = field(default_factory=set)
    # Near misses that have stood for their message, and so are no decoration.
    _near_misses: set[tuple[str, str]] = field(default_factory=set)
    # By its shape, an unknown line that stood for a message, and which of its numbers fill the placeholders.
    _stand_ins: dict[str, tuple[Saying, list[int]]] = field(default_factory=dict)

    def learn(self, saying: Saying) -> None:
        if saying.form is Form.NEAR:
            self._near_misses.add((saying.name, _shape(saying.text)))
        elif saying.form is Form.STAND_IN and saying.values:
            numbers = numbers_in(saying.text)
            if all(value in numbers for _, value in saying.values):
                self._stand_ins.setdefault(_shape(saying.text), (saying, [numbers.index(v) for _, v in saying.values]))

    def apply(self, reading: Reading, opening: Reading, bare: Collection[str]) -> Reading:
        """The reading in the light of these habits. Titles and rules from the `opening` may come again."""
        self._said_plainly |= reading.said_plainly
        if reading.is_exact and not self._stand_ins and not bare and not reading.has_asides:
            return reading
        sayings = [self._weighed(saying, reading, opening, bare) for saying in reading.sayings]
        unknown = []
        for line in reading.unknown:
            model, positions = self._stand_ins.get(_shape(line.text), (None, [])) if self._stand_ins else (None, [])
            if model is None or any(saying.name == model.name for saying in sayings):
                unknown.append(line)
                continue
            numbers = numbers_in(line.text)
            values = tuple((name, numbers[index]) for (name, _), index in zip(model.values, positions, strict=True))
            sayings.append(replace(line, name=model.name, values=values))
        if len(sayings) == len(reading.sayings) and all(a is b for a, b in zip(sayings, reading.sayings, strict=True)):
            return reading
        return Reading(reading.lines, tuple(sorted(sayings, key=lambda saying: saying.start)), tuple(unknown))

    def _weighed(self, saying: Saying, reading: Reading, opening: Reading, bare: Collection[str]) -> Saying:
        if saying.form is Form.NEAR and (saying.name, _shape(saying.text)) in self._near_misses:
            return replace(saying, doubtful=False) if saying.doubtful else saying
        line = reading.lines[saying.line]
        is_a_rule = (saying.is_aside or saying.name in bare or saying.form is Form.NEAR) and line in opening.lines
        is_quoted = saying.is_aside and saying.name in self._said_plainly and _is_inside_a_sentence(saying.text, line)
        return replace(saying, doubtful=True) if is_a_rule or is_quoted else saying


def _is_inside_a_sentence(text: str, line: str) -> bool:
    before, found, after = line.partition(text)
    goes_on = not text.endswith((".", "!", "?")) and re.match(r"[^.!?\w]*\w", after)
    return bool(found and (goes_on or re.match(r"[^.!?\w]*\w", before[::-1])))


def _shape(line: str) -> str:
    return re.sub(NUMBER, "\0", line)
