"""Sandboxed Jinja2 expressions, compiled once."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from operator import itemgetter
from typing import Any, NewType, cast

from jinja2 import StrictUndefined, TemplateRuntimeError, TemplateSyntaxError, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment

from grader.errors import SpecError

# A YAML scalar that is a number or a truth value only where writing it back gives the same text.
Value = NewType("Value", object)

_FUNCTIONS: dict[str, Callable[..., Any]] = {"abs": abs, "len": len, "max": max, "min": min, "range": range}
_BRACES = re.compile(r"\{\{(.*?)\}\}", re.DOTALL)
_SCALARS = frozenset((bool, int, str))


class _FunctionWriter(CodeGenerator):
    """Makes a template of one expression yield it as a function. Rendering would build a context on each call."""

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        self.writeline(f"yield lambda {', '.join(map(frame.symbols.ref, _variables_in(node)))}: ")
        self.visit(node.nodes[0], frame)

    def visit_Name(self, node: nodes.Name, frame: Frame) -> None:
        self.write(frame.symbols.ref(node.name))

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if not (isinstance(node.node, nodes.Name) and node.node.name in _FUNCTIONS):
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        # The sandbox need not inspect our own functions.
        self.visit(node.node, frame)
        self.write("(*()")  # `signature` begins with a comma.
        self.signature(node, frame)
        self.write(")")


@cache
def _environment() -> ImmutableSandboxedEnvironment:
    environment = ImmutableSandboxedEnvironment(undefined=StrictUndefined, optimized=False)
    environment.code_generator_class = _FunctionWriter
    environment.globals = dict(_FUNCTIONS)
    return environment


def _variables_in(tree: nodes.Output) -> tuple[str, ...]:
    return tuple(sorted({name.name for name in tree.find_all(nodes.Name)} - set(_FUNCTIONS)))


@lru_cache(maxsize=1000)
def _parse(source: str) -> tuple[nodes.Output, tuple[str, ...]]:
    """The expression's tree, and the variables in it."""
    environment = _environment()
    try:
        parser = Parser(environment, source, state="variable")
        tree = nodes.Output([parser.parse_expression()])
        if not parser.stream.eos:
            raise TemplateSyntaxError(f"unexpected '{parser.stream.current.value}'", 1)
    except TemplateSyntaxError as error:
        raise ValueError(f"the expression `{source}` cannot be read: {str(error.message).rstrip('.')}.") from None
    for use in tree.find_all((nodes.Filter, nodes.Test)):
        assert isinstance(use, nodes.Filter | nodes.Test)
        if use.name not in environment.filters and use.name not in environment.tests:
            raise ValueError(f'the expression `{source}` uses "{use.name}", which Jinja2 does not have.')
    return tree, _variables_in(tree)


@lru_cache(maxsize=1000)
def _compile(source: str) -> Callable[..., Any]:
    environment = _environment()
    tree = nodes.Template([_parse(source)[0]], lineno=1)
    tree.set_environment(environment)
    return cast("Callable[..., Any]", next(environment.from_string(tree).generate()))


def _picker(names: Sequence[str]) -> Callable[[Mapping[str, Any]], Sequence[Any]]:
    """`itemgetter`, but it gives a tuple for any number of names."""
    if len(names) == 1:
        return lambda variables: (variables[names[0]],)
    return itemgetter(*names) if names else lambda _: ()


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
        self.names = _parse(self.source)[1]
        self._pick = _picker(self.names)

    @cached_property
    def _function(self) -> Callable[..., Any]:
        return _compile(self.source)

    def __call__(self, variables: Mapping[str, Any]) -> Any:
        try:
            values = self._pick(variables)
        except KeyError:
            values = [self._value_of(name, variables) for name in self.names]
        try:
            result = self._function(*values)
            return result if type(result) in _SCALARS else _settled(result)
        except Exception as error:
            raise self._failure(values, error) from None

    def _value_of(self, name: str, variables: Mapping[str, Any]) -> Any:
        """A name with no value is an error only if the expression comes to use it."""
        try:
            return variables[name]
        except KeyError:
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
