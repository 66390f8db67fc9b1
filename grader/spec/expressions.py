"""Sandboxed Jinja2 expressions, compiled once."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, NewType

from jinja2 import StrictUndefined, TemplateRuntimeError, TemplateSyntaxError, Undefined, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from grader.errors import SpecError

# A YAML scalar, or a row of them. It is a number or a truth value only where writing it back gives the same text.
Value = NewType("Value", object)

_FUNCTIONS: dict[str, Callable[..., Any]] = {"abs": abs, "len": len, "max": max, "min": min, "range": range}
_BRACES = re.compile(r"\{\{(.*?)\}\}", re.DOTALL)
_SCALARS = frozenset((bool, int, str))


@cache
def _environment() -> ImmutableSandboxedEnvironment:
    environment = ImmutableSandboxedEnvironment(undefined=StrictUndefined, optimized=False)
    environment.globals = dict(_FUNCTIONS)
    return environment


@lru_cache(maxsize=1000)
def _variables_in(source: str) -> tuple[str, ...]:
    """Raises ValueError if it is not one expression."""
    environment = _environment()
    try:
        tree = environment.parse("{{ " + source + " }}")
    except TemplateSyntaxError as error:
        reason = str(error.message).rstrip(".").replace("end of print statement", "end")
        raise ValueError(f"the expression `{source}` cannot be read: {reason}.") from None
    for use in tree.find_all((nodes.Filter, nodes.Test)):
        assert isinstance(use, nodes.Filter | nodes.Test)
        if use.name not in environment.filters and use.name not in environment.tests:
            raise ValueError(f'the expression `{source}` uses "{use.name}", which Jinja2 does not have.')
    return tuple(sorted({name.name for name in tree.find_all(nodes.Name)} - set(_FUNCTIONS)))


@lru_cache(maxsize=1000)
def _compile(source: str) -> Callable[..., Any]:
    if _variables_in(source) == (source,):  # Most are a bare name, and each takes Jinja2 a millisecond to compile.
        return itemgetter(source)
    return _environment().compile_expression(source, undefined_to_none=False)


@lru_cache(maxsize=20_000, typed=True)
def _evaluate(source: str, *values: Any) -> Any:
    """The games of a class meet the same few values, and Jinja2 takes its time over each call."""
    return _settled(_compile(source)(dict(zip(_variables_in(source), values, strict=True))))


class NotYetKnown(TemplateRuntimeError):
    """An expression needs a value that this game has not produced."""


class ExpressionFailed(SpecError):
    """The spec's fault, unless a program that had already gone wrong supplied the values."""


class _Missing(StrictUndefined):
    """A variable that has no value yet."""


class Expression:
    """One expression, such as `low <= number <= high`."""

    def __init__(self, source: str, where: str = "") -> None:
        whole = _BRACES.fullmatch(source.strip())
        self.source = (whole[1] if whole else source).strip()
        self.where = where
        self.names = _variables_in(self.source)
        self._is_repeatable = "random" not in self.source

    def __call__(self, variables: Mapping[str, Any]) -> Any:
        values = []
        for name in self.names:
            try:
                values.append(variables[name])
            except KeyError:
                values.append(self._missing(name))
        is_cached = self._is_repeatable and _SCALARS.issuperset(map(type, values))
        try:
            return (_evaluate if is_cached else _evaluate.__wrapped__)(self.source, *values)
        except Exception as error:
            raise self._failure(values, error) from None

    def _missing(self, name: str) -> Undefined:
        """A name with no value is an error only if the expression comes to use it."""
        return _Missing(f"{self.where}: `{self.source}` needs `{name}`, which has no value yet.", exc=NotYetKnown)

    def _failure(self, values: Sequence[Any], error: Exception) -> ExpressionFailed:
        for value in values:
            if isinstance(value, _Missing):
                str(value)  # Raises NotYetKnown.
        given = ", ".join(f"{name} = {value!r:.60}" for name, value in zip(self.names, values, strict=True))
        return ExpressionFailed(f"{self.where}: `{self.source}` failed with {given or 'no values'}: {error}.")


class Template:
    """Text with `{{ expressions }}` in it. One that is a single expression keeps that expression's type."""

    def __init__(self, source: str, where: str = "", constant: Any = None) -> None:
        self.source = source
        self._constant = source if constant is None else constant
        pieces = _BRACES.split(source)
        self._parts = [Expression(piece, where) if index % 2 else piece for index, piece in enumerate(pieces) if piece]
        self.names = tuple(name for part in self._parts if isinstance(part, Expression) for name in part.names)
        self.is_constant = len(pieces) == 1
        self._whole = self._parts[0] if len(self._parts) == 1 and isinstance(self._parts[0], Expression) else None

    def __call__(self, variables: Mapping[str, Any]) -> Any:
        if self._whole:
            return self._whole(variables)
        if self.is_constant:
            return self._constant
        return "".join(as_text(part(variables)) if isinstance(part, Expression) else part for part in self._parts)

    def text(self, variables: Mapping[str, Any]) -> str:
        return self.source if self.is_constant else as_text(self(variables))


def names_within(part: object) -> Iterator[str]:
    """The variables that any expression in this part of a spec uses. Jinja2's `random` filter counts as `luck`."""
    if isinstance(part, Expression | Template):
        yield from part.names
        yield from ["luck"] if "random" in part.source else []
    elif is_dataclass(part):
        yield from names_within(tuple(getattr(part, field.name) for field in fields(part)))
    elif isinstance(part, Mapping | tuple):
        for each in part.values() if isinstance(part, Mapping) else part:
            yield from names_within(each)


def as_text(value: Any) -> str:
    """A value as a person would type it."""
    if type(value) is str:
        return value
    if isinstance(value, tuple | list):
        return " ".join(map(as_text, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _settled(value: Any) -> Any:
    """Lists and lazy filters as tuples."""
    if isinstance(value, Undefined):
        str(value)  # Raises, and names what is undefined.
    if isinstance(value, list | tuple) or hasattr(value, "__next__"):
        return tuple(map(_settled, value))
    return value
