"""Holds each turn against the reference, and keeps a game going past the faults that allow it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import Any

from grader.dialogue.follower import Follower, Heard
from grader.dialogue.mismatch import Comparison, Difference, alternatives, compare
from grader.dialogue.record import Act, name_of
from grader.dialogue.saying import Form, Reading, Role, Saying
from grader.dialogue.text import numbers_in
from grader.dialogue.vocabulary import Vocabulary
from grader.dialogue.worlds import Stop
from grader.spec.model import NOTHING

# Where every line is compared and wording is graded apart, a line this alike is a slip.
_SAME_LINE = 0.85


@dataclass(frozen=True)
class Objection:
    due: tuple[Act, ...]
    came: Act
    stand_in: Saying | None = None
    is_range: bool = False
    secrets: tuple[Any, ...] = ()


@dataclass
class Ruling:
    """On one turn."""

    # What the program said, with what it left out supplied while the game is in step.
    sayings: list[Saying]
    # What the reference said, in the nearest world.
    stop: Stop
    said: Reading
    objections: list[Objection] = field(default_factory=list)
    in_step: bool = True
    reads_too_soon: bool = False


class Referee:
    def __init__(self, follower: Follower, vocabulary: Vocabulary) -> None:
        self.follower, self._vocabulary = follower, vocabulary

    def rule(self, heard: Heard, counters: Callable[[], Collection[int]]) -> Ruling:
        follower, reading = self.follower, heard.reading
        if witness := follower.hear(heard):
            said = follower.said_at(witness)
            if reading.is_certain:
                return Ruling(list(reading.sayings), witness, said)
            return Ruling(_with_the_rest(reading.matching(said.keys) or (), reading, said), witness, said)
        stops = {(stop.printed, stop.waits): stop for stop in reversed(follower.refuted)}
        bookkeeping = counters()
        options = [(stop, self._compare(heard, stop, bookkeeping)) for stop in reversed(stops.values())]
        stop, nearest = min(options, key=lambda option: option[1].distance)
        said = follower.said_at(stop)
        rivals = [comparison for _, comparison in options if comparison.distance == nearest.distance]
        objections, in_step = [], nearest.in_step
        for difference in nearest.differences:
            objections.append(self._objection(difference, options, rivals))
            # A message can be put right only if it has one right value. What follows it may hang on it.
            if _is_open(difference, rivals) or _is_contested(difference, nearest, options):
                in_step = False
                break
        if not in_step:
            certain = [saying for saying in reading.sayings if not saying.doubtful or saying in nearest.mended]
            return Ruling(certain, stop, said, objections, False, nearest.reads_too_soon)
        follower.assume(stop)
        return Ruling(_with_the_rest(nearest.mended, reading, said), stop, said, objections)

    def _compare(self, heard: Heard, stop: Stop, counters: Collection[int]) -> Comparison:
        reading, said = heard.reading, self.follower.said_at(stop)
        result = compare(reading, heard.ending, said, stop.waits, self._vocabulary.questions, counters)
        if self._vocabulary.forgives_wording:
            _forgive_slips(result)
        if result.in_step:
            _compare_expected_texts(result, heard, said, self._vocabulary.unowed)
        return result

    def _objection(
        self, difference: Difference, options: list[tuple[Stop, Comparison]], rivals: list[Comparison]
    ) -> Objection:
        if not _is_value(difference):
            return Objection(alternatives(difference, rivals), difference.came, difference.stand_in)
        first = [replace(c, differences=c.differences[:1]) for _, c in options if c.differences[:1] != [difference]]
        is_first = any(comparison.differences[0] is difference for comparison in rivals)
        due = alternatives(difference, first if is_first and len(rivals) > 1 else rivals)
        secrets = tuple(dict.fromkeys(secret for stop in self.follower.refuted for secret in _last_secrets(stop)))
        return Objection(due, difference.came, None, self.follower.has_ranges, secrets)


def _is_value(difference: Difference) -> bool:
    due, came = difference.due, difference.came
    return isinstance(due, Saying) and isinstance(came, Saying) and due.name == came.name


def _is_open(difference: Difference, rivals: list[Comparison]) -> bool:
    dues = alternatives(difference, rivals)
    return len(dues if _is_value(difference) else [due for due in dues if name_of(due) == name_of(difference.due)]) > 1


def _is_contested(difference: Difference, nearest: Comparison, options: list[tuple[Stop, Comparison]]) -> bool:
    """Another world explains as many of the turn's values, this one among them. The program may be in either."""
    return _is_value(difference) and any(
        other.in_step
        and other.agreed_values == nearest.agreed_values
        and all(its.came is not difference.came for its in other.differences)
        for _, other in options
    )


def _last_secrets(stop: Stop) -> Any:
    return next((node.secrets for node in stop.lineage() if isinstance(node, Stop) and node.secrets), ())


def _with_the_rest(compared: Collection[Saying], reading: Reading, said: Reading) -> list[Saying]:
    """Adds the sayings that are not compared in order."""
    due = {saying.name for saying in said.sayings}
    rest = [s for s in reading.sayings if s not in reading.compared and (not s.doubtful or s.name in due)]
    return sorted((*compared, *rest), key=lambda saying: saying.start)


def _forgive_slips(result: Comparison) -> None:
    for difference in list(result.differences):
        due, came = difference.due, difference.came
        if not (isinstance(due, Saying) and isinstance(came, Saying) and due.role is came.role is Role.LINE):
            continue
        likeness = SequenceMatcher(None, due.text.casefold(), came.text.casefold()).ratio()
        if result.in_step and likeness >= _SAME_LINE and numbers_in(due.text) == numbers_in(came.text):
            result.differences.remove(difference)
            slip = replace(came, name=due.name, form=Form.NEAR)
            result.mended = [slip if s.name == due.name and s.form is Form.ABSENT else s for s in result.mended]


def _compare_expected_texts(result: Comparison, heard: Heard, said: Reading, unowed: frozenset[str]) -> None:
    reading = heard.reading
    extra = [s for s in reading.sayings if s.name in reading.expected_texts - said.expected_texts - heard.tolerated]
    extra = [saying for saying in extra if saying.role is Role.EXPECTED and not saying.doubtful]
    missing = {
        s.name: s for s in said.sayings if s.role is Role.EXPECTED and s.name not in reading.expected_texts | unowed
    }
    for due in missing.values():
        result.differences.append(Difference(due, extra.pop(0) if extra else NOTHING, _most_like(due, reading)))
        result.mended.append(replace(due, form=Form.ABSENT))
    result.differences += [Difference(NOTHING, came) for came in extra[:1]]


def _most_like(due: Saying, reading: Reading) -> Saying | None:
    lines = [*reading.unknown[:100], *(saying for saying in reading.sayings if saying.role is Role.FORBIDDEN)]
    return max(lines, key=lambda line: SequenceMatcher(None, due.text, line.text[:200]).ratio(), default=None)
