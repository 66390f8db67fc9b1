"""The `random` module that the reference is given: every draw is a choice that the search makes.

A drawn number stays a range for as long as the reference only compares or shifts it. So a secret from 1 to 1000 costs
a few branches, not a thousand, and `random() < 0.9` costs two.
"""

import math
import operator
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, MutableSequence, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise, product
from typing import Any, Protocol


class Choose(Protocol):
    def __call__(self, options: Sequence[Any], whole_draw: int | None = None) -> int:
        """An index into the options. `whole_draw` numbers the draw, if this one choice is all there is to it."""


_FLOAT_STEPS = 2**53
_MAX_OPTIONS = 1_000_000


class Unsupported(BaseException):
    """The reference does what cannot be followed. It is no Exception, so the reference does not catch it."""


@dataclass
class _Draw:
    """The steps that one draw may still have landed on."""

    low: int
    high: int
    choose: Choose
    # Which draw of the run this is, until it has been narrowed.
    number: int | None = None


@lru_cache(maxsize=4096)
def _parts(
    low: int, high: int, scale: float, offset: float, test: Callable[[Any, Any], bool], other: float
) -> tuple[tuple[int, int], ...]:
    """The steps from low to high, cut wherever the test changes its answer."""
    edges = {low, high + 1}
    for order in (operator.lt, operator.le) if test in (operator.eq, operator.ne) else (test,):
        first = order(low * scale + offset, other)
        steps = range(low, high + 1)
        edges.add(low + bisect_left(steps, True, key=lambda step: order(step * scale + offset, other) != first))
    return tuple((start, end - 1) for start, end in pairwise(sorted(edges)))


class Unknown:
    """A random number, `step * scale + offset`, decided only as far as the reference has looked at it."""

    def __init__(self, draw: _Draw, scale: float = 1, offset: float = 0) -> None:
        self._draw, self._scale, self._offset = draw, scale, offset

    def _at(self, step: int) -> Any:
        return step * self._scale + self._offset

    def options(self) -> Sequence[Any]:
        draw = self._draw
        if isinstance(self._scale, int) and isinstance(self._offset, int):
            return range(self._at(draw.low), self._at(draw.high + 1), self._scale)
        return [self._at(step) for step in range(draw.low, min(draw.high + 1, draw.low + 1000))]

    def decide(self) -> Any:
        draw = self._draw
        if draw.low < draw.high:
            if draw.high - draw.low > _MAX_OPTIONS:
                raise Unsupported(
                    "it computes with a random number that has too many possible values. Only compare a random "
                    "float, or turn it into a whole number with int(); keep whole ranges under a million"
                )
            if not isinstance(self._at(0), int):
                draw.low += draw.choose(range(draw.high - draw.low + 1))
            else:
                draw.low += draw.choose(self.options(), draw.number)
            draw.high = draw.low
        return self._at(draw.low)

    def compare(self, test: Callable[[Any, Any], bool], other: Any) -> bool:
        """Narrows the range to a part in which every value gives the same answer."""
        draw, other = self._draw, other.decide() if isinstance(other, Unknown) else other
        if draw.low < draw.high and isinstance(other, int | float):
            parts = _parts(draw.low, draw.high, self._scale, self._offset, test, other)
            (draw.low, draw.high), draw.number = parts[draw.choose(parts)], None
        return test(self._at(draw.low), other)

    def _shifted(self, scale: Any, offset: Any, otherwise: Callable[[Any], Any]) -> Any:
        is_linear = isinstance(scale, int | float) and isinstance(offset, int | float) and scale != 0
        if self._draw.low == self._draw.high or not is_linear:
            return otherwise(self.decide())
        return Unknown(self._draw, self._scale * scale, self._offset * scale + offset)

    def __add__(self, other: Any) -> Any:
        return self._shifted(1, other, lambda value: value + other)

    def __sub__(self, other: Any) -> Any:
        return self._shifted(1, -other, lambda value: value - other)

    def __rsub__(self, other: Any) -> Any:
        return self._shifted(-1, other, lambda value: other - value)

    def __mul__(self, other: Any) -> Any:
        return self._shifted(other, 0, lambda value: value * other)

    def __neg__(self) -> Any:
        return self * -1

    def __abs__(self) -> Any:
        return -self if self.compare(operator.lt, 0) else self

    __radd__, __rmul__ = __add__, __mul__

    def whole(self, rounding: Callable[[Any], int]) -> int:
        if self._draw.high - self._draw.low <= _MAX_OPTIONS:
            return rounding(self.decide())
        low, high = sorted(rounding(self._at(step)) for step in (self._draw.low, self._draw.high))
        options = range(low, high + 1)
        result = options[self._draw.choose(options)] if len(options) > 1 else low
        self._draw.low = self._draw.high = self._step_rounding_to(result, rounding)
        return result

    def _step_rounding_to(self, result: int, rounding: Callable[[Any], int]) -> int:
        low, high = self._draw.low, self._draw.high
        while low < high and (found := rounding(self._at(middle := (low + high) // 2))) != result:
            low, high = (middle + 1, high) if (found < result) == (self._scale > 0) else (low, middle - 1)
        return (low + high) // 2

    def __round__(self, digits: int | None = None) -> Any:
        if digits is None or isinstance(self._at(0), int):
            return round(self.whole(round), digits)
        return self.whole(lambda value: round(value * 10**digits)) / 10**digits

    def __hash__(self) -> int:
        return hash(self.decide())

    def __bool__(self) -> bool:
        return self.compare(operator.ne, 0)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.decide(), name)


def _complete_unknown() -> None:
    """Every other operation works on the decided value."""

    def define(name: str, method: Callable[..., Any]) -> None:
        setattr(Unknown, f"__{name}__", method)

    for name in ("lt", "le", "gt", "ge", "eq", "ne"):
        test = getattr(operator, name)
        define(name, lambda self, other, test=test: self.compare(test, other))
    for name in ("truediv", "floordiv", "mod", "pow", "and", "or", "xor", "lshift", "rshift", "divmod"):
        apply = getattr(operator, f"__{name}__", divmod)
        define(name, lambda self, other, apply=apply: apply(self.decide(), other))
        define(f"r{name}", lambda self, other, apply=apply: apply(other, self.decide()))
    for name, rounding in (("int", int), ("trunc", int), ("floor", math.floor), ("ceil", math.ceil)):
        define(name, lambda self, rounding=rounding: self.whole(rounding))
    for name, convert in (
        ("index", operator.index),
        ("float", float),
        ("str", str),
        ("repr", repr),
        ("format", format),
    ):
        define(name, lambda self, *more, convert=convert: convert(self.decide(), *more))


_complete_unknown()


def possible_values(value: Any) -> Sequence[Any]:
    """What a variable of the reference may hold, as immutable values."""
    if isinstance(value, Unknown):
        return value.options()
    if isinstance(value, list | tuple):
        return list(islice(product(*map(possible_values, value)), 10_000))
    return (value,)


class Chance:
    """Stands for the modules `random` and `secrets`, and for any instance of `Random`."""

    def __init__(self, choose: Choose, note_call: Callable[[], None], decided: Mapping[int, int]) -> None:
        """`decided` has the steps of draws that a replay knows already. As plain numbers they cost far less."""
        self._choose, self._note_call, self._decided = choose, note_call, decided
        self._count = 0

    def Random(self, *_: Any) -> "Chance":
        return self

    SystemRandom = Random

    def seed(self, *_: Any, **__: Any) -> None:
        """Any sequence of draws may follow any seed."""

    def randrange(self, *bounds: Any) -> Any:
        options = range(*bounds)
        if not options:
            raise ValueError("empty range for randrange()")
        self._note_call()
        self._count += 1
        if self._count in self._decided:
            return options[self._decided[self._count]]
        draw = _Draw(0, (options[-1] - options.start) // options.step, self._choose, self._count)
        return Unknown(draw, options.step, options.start)

    randbelow = randrange

    def randint(self, a: Any, b: Any) -> Any:
        return self.randrange(a, b + 1)

    def getrandbits(self, k: int) -> Any:
        return self.randrange(2**k)

    def random(self) -> Any:
        self._note_call()
        return Unknown(_Draw(0, _FLOAT_STEPS - 1, self._choose), 1 / _FLOAT_STEPS, 0.0)

    def uniform(self, a: float, b: float) -> Any:
        return a + (b - a) * self.random()

    def choice(self, seq: Sequence[Any]) -> Any:
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        self._note_call()
        return seq[self._choose(seq)]

    def choices(self, population: Sequence[Any], weights: Iterable[float] | None = None, *, k: int = 1) -> list[Any]:
        if weights is not None:
            population = [item for item, weight in zip(population, weights, strict=True) if weight > 0]
        return [self.choice(population) for _ in range(k)]

    def sample(self, population: Sequence[Any], k: int) -> list[Any]:
        if not 0 <= k <= len(population):
            raise ValueError("Sample larger than population or is negative")
        self._note_call()
        rest = list(population)
        return [rest.pop(self._choose(tuple(rest))) for _ in range(k)]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        x[:] = self.sample(x, len(x))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        raise Unsupported(f"it uses random.{name}. Use randint, randrange, choice, choices, sample, shuffle or random")
