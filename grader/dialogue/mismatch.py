"""How a turn differs from the nearest thing that the reference could have said."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import zip_longest

from grader.dialogue.record import Act, name_of
from grader.dialogue.saying import Form, Reading, Role, Saying
from grader.dialogue.text import numbers_in
from grader.spec.model import END, NOTHING, READ

# A flood is told by its start.
_MAX_SAYINGS = 300
_LONGEST_LINE = 1000
_ALIKE = 0.5
PAUSE = re.compile(r"\b(press|hit)\b.{0,12}\b(enter|return|any key)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Difference:
    due: Act
    came: Act
    stand_in: Saying | None = None


@dataclass
class Comparison:
    """One turn of the program against one of the reference."""

    differences: list[Difference] = field(default_factory=list)
    # The turn as it should have been, made of the program's own sayings where it had them.
    mended: list[Saying] = field(default_factory=list)
    # Both now wait for the same answer, or both have ended.
    in_step: bool = True
    # The program waits where the reference has more to say, or has ended.
    reads_too_soon: bool = False
    # Unlikely readings of unknown lines count against a comparison.
    strain: float = 0
    # Messages whose values are right. They tell most about which world the program is in.
    agreed_values: int = 0

    @property
    def distance(self) -> tuple[int, bool, float]:
        return -self.agreed_values, not self.in_step, len(self.differences) + self.strain


def compare(
    heard: Reading, ending: str, said: Reading, waits: bool, questions: Collection[str], counters: Collection[int]
) -> Comparison:
    """`counters` are numbers that the program may be showing for its own bookkeeping."""
    due_names = {saying.name for saying in said.compared}
    ours: list[Act] = [*said.compared[:_MAX_SAYINGS], READ if waits else END]
    theirs: list[Act] = [s for s in heard.compared[:_MAX_SAYINGS] if not s.doubtful or s.name in due_names]
    theirs.append(ending)
    result = Comparison()
    for dues, cames, gap in _blocks(ours, theirs):
        if gap is None:
            _compare_values(result, dues[0], cames[0], questions)
        elif not cames and all(isinstance(due, Saying) for due in dues):
            unknown = [line for line in _stand_ins(heard) if gap[0] <= line.start < gap[1]]
            _supply(result, [due for due in dues if isinstance(due, Saying)], unknown, questions, counters)
        else:
            _replace(result, dues, cames, questions)
        if not result.in_step:
            break
    asks = any(name_of(act) in questions for act in theirs)
    result.reads_too_soon = (result.reads_too_soon or not waits) and ending == READ and not asks
    return result


def _blocks(ours: list[Act], theirs: list[Act]) -> Iterator[tuple[list[Act], list[Act], tuple[float, float] | None]]:
    """Each pair of like messages; and each stretch that differs, with the offsets between which it lies."""
    matcher = SequenceMatcher(None, list(map(name_of, ours)), list(map(name_of, theirs)), autojunk=False)
    for tag, our_start, our_end, start, end in matcher.get_opcodes():
        if tag == "equal":
            yield from (([a], [b], None) for a, b in zip(ours[our_start:our_end], theirs[start:end], strict=True))
        else:
            before, after = theirs[start - 1] if start else None, theirs[min(end, len(theirs) - 1)]
            gap = (before.end if isinstance(before, Saying) else 0, after.start if isinstance(after, Saying) else 1e18)
            yield ours[our_start:our_end], theirs[start:end], gap


def _stand_ins(heard: Reading) -> list[Saying]:
    others = [saying for saying in heard.sayings if saying.role is not Role.MESSAGE or saying.doubtful]
    lines = [
        s for s in (*heard.unknown[:100], *others[:100]) if len(s.text) <= _LONGEST_LINE and re.search(r"\w", s.text)
    ]
    return sorted(lines, key=lambda line: line.start)


def _compare_values(result: Comparison, due: Act, came: Act, questions: Collection[str]) -> None:
    if isinstance(due, Saying) and isinstance(came, Saying):
        if due.values != came.values:
            result.differences.append(Difference(due, came))
            result.in_step = due.name not in questions
            came = replace(came, values=due.values)
        elif due.values:
            result.agreed_values += 1
        result.mended.append(came)


def _replace(result: Comparison, dues: list[Act], cames: list[Act], questions: Collection[str]) -> None:
    result.in_step = not any(isinstance(act, str) for act in (*dues, *cames)) and not any(
        name_of(act) in questions for act in dues
    )
    pairs = list(zip_longest(dues, cames, fillvalue=NOTHING))
    # Past the first of several wrong messages, more of them tell nothing new.
    count = len(dues) if result.in_step and any(getattr(due, "role", None) is Role.LINE for due in dues) else 1
    result.differences += [Difference(due, came) for due, came in pairs[:count]]
    result.strain += (len(pairs) - count) / 10 + (0.6 if dues and cames else 0)
    start = cames[0].start if cames and isinstance(cames[0], Saying) else 0
    result.mended += [replace(due, start=start, form=Form.ABSENT) for due in dues if isinstance(due, Saying)]


def _supply(
    result: Comparison, dues: list[Saying], unknown: list[Saying], questions: Collection[str], counters: Collection[int]
) -> None:
    """Messages were left out. Unknown lines in their place may stand for them."""
    for due in dues:
        numbers = [value for _, value in due.values if isinstance(value, int | float)]
        fitting = [line for line in unknown if all(number in numbers_in(line.text) for number in numbers)]
        best = max(reversed(fitting), key=lambda line: _likeness(due, line), default=None)
        alike = [line for line in unknown if _likeness(due, line) > _ALIKE]
        if due.name in questions and best is None and alike:
            # It is asked, but without the value that an answer needs.
            result.differences.append(Difference(due, NOTHING, alike[-1]))
            result.in_step = False
            return
        if due.name in questions and ((best is None and due.values) or (best and PAUSE.search(best.text))):
            result.differences.append(Difference(due, READ))
            result.in_step, result.reads_too_soon = False, True
            return
        if best and PAUSE.search(best.text):
            best = None
        result.differences.append(Difference(due, NOTHING, best))
        if best:
            unknown = [line for line in unknown if line is not best]
            result.strain += (1 - _likeness(due, best)) / 10 + sum(number in counters for number in numbers) / 5
            result.mended.append(replace(due, text=best.text, start=best.start, line=best.line, form=Form.STAND_IN))
        else:
            result.strain += 0.5
            start = result.mended[-1].end if result.mended else 0
            result.mended.append(replace(due, start=start, form=Form.ABSENT))


def _likeness(due: Saying, line: Saying) -> float:
    ours, theirs = (re.sub(r"\d+", "0", saying.text[:200].casefold()) for saying in (due, line))
    return SequenceMatcher(None, ours, theirs).ratio()


def alternatives(difference: Difference, others: Sequence[Comparison]) -> tuple[Act, ...]:
    """What was due at this point, in each of the worlds that get as far."""
    dues = [difference.due] + [
        other.due for comparison in others for other in comparison.differences if other.came is difference.came
    ]
    if difference.came == NOTHING:
        dues = [due for due in dues if name_of(due) == name_of(difference.due)]
    return tuple({due if isinstance(due, str) else repr(due.key): due for due in dues}.values())
