"""Tell from its source that a program can leave no trace in its process, which may then play the next game too.

A tidy program sets no attribute, and reads only those that lead to nothing shared and changeable. So all that it makes
goes with its globals, except the state of `random`, the clock and the keyboard, which each game sets anew.
"""

from __future__ import annotations

import _ast
import builtins
import math
import random

LONGEST_SOURCE = 50_000
MODULES = frozenset(("itertools", "math", "random", "secrets", "statistics", "string", "sys", "time"))
# All of their names are among ATTRIBUTES.
WHOLE_MODULES = ("math", "random")
ATTRIBUTES = frozenset(
    (
        *(name for owner in (str, list, dict, set, range, int, float, math) for name in dir(owner) if name[0] != "_"),
        *random.__all__,
        *("randbelow", "ascii_letters", "ascii_lowercase", "ascii_uppercase", "digits", "punctuation"),
        *("chain", "combinations", "cycle", "permutations", "product"),
        *("mean", "median", "median_high", "median_low", "mode", "stdev"),
        *("sleep", "time", "exit", "stdin", "stdout", "stderr", "readline", "write", "flush"),
    )
)
BUILTINS = frozenset(
    (
        *("abs", "all", "any", "bool", "chr", "dict", "divmod", "enumerate", "exit", "filter", "float", "format"),
        *("input", "int", "isinstance", "iter", "len", "list", "map", "max", "min", "next", "ord", "pow", "print"),
        *("quit", "range", "repr", "reversed", "round", "set", "sorted", "str", "sum", "tuple", "zip", "__name__"),
        *(name for name, value in vars(builtins).items() if isinstance(value, type) and issubclass(value, Exception)),
        *("KeyboardInterrupt", "SystemExit"),
    )
)
# These can run code when they are freed, or read attributes by other means.
UNTIDY_SYNTAX = ("ClassDef", "Yield", "YieldFrom", "AsyncFunctionDef", "MatchClass")


def is_tidy(source: bytes, own_modules: set[str]) -> bool:
    """The source is known to compile."""
    return bool(nodes_if_tidy(source, own_modules))


def nodes_if_tidy(source: bytes, own_modules: set[str]) -> list[_ast.AST]:
    if len(source) > LONGEST_SOURCE or "os" in own_modules:
        return []
    modules = MODULES - own_modules
    try:
        nodes = _nodes_of(source)
    except (RecursionError, MemoryError):
        return []
    clearing = {part for node in nodes for part in _parts_that_clear(node)}
    return nodes if all(node in clearing or _is_harmless(node, modules) for node in nodes) else []


def _nodes_of(source: bytes) -> list[_ast.AST]:
    """As `ast.walk` gives them, less most operators. That module is a heavy import."""
    nodes: list[_ast.AST] = [compile(source, "", "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)]
    for node in nodes:
        for field in node._fields:
            value = getattr(node, field, None)
            if type(value) is list:
                nodes += [each for each in value if isinstance(each, _ast.AST)]
            elif isinstance(value, _ast.AST) and value._fields:
                nodes.append(value)
    return nodes


def _parts_that_clear(node: _ast.AST) -> tuple[_ast.AST, ...]:
    """All the use that may be made of `os` is in `os.system("cls" if os.name == "nt" else "clear")`."""
    if isinstance(node, _ast.Call) and len(node.args) == 1 and not node.keywords and _is_clear(node.args[0]):
        return _parts_of_os(node.func, "system")
    return _parts_of_os(node, "name")


def _is_clear(node: _ast.AST) -> bool:
    choices = (node.body, node.orelse) if isinstance(node, _ast.IfExp) else (node,)
    return all(isinstance(each, _ast.Constant) and each.value in ("cls", "clear") for each in choices)


def _parts_of_os(node: _ast.AST, attribute: str) -> tuple[_ast.AST, ...]:
    if isinstance(node, _ast.Attribute) and node.attr == attribute and isinstance(node.ctx, _ast.Load):
        return (node, node.value) if isinstance(node.value, _ast.Name) and node.value.id == "os" else ()
    return ()


def _is_harmless(node: _ast.AST, modules: frozenset[str]) -> bool:
    if isinstance(node, _ast.Name):
        return node.id in BUILTINS or not (node.id == "os" or node.id.startswith("__") or hasattr(builtins, node.id))
    if isinstance(node, _ast.Attribute):
        return node.attr in ATTRIBUTES and isinstance(node.ctx, _ast.Load)
    if isinstance(node, _ast.Import):
        return all(alias.name in modules or (alias.name, alias.asname) == ("os", None) for alias in node.names)
    if isinstance(node, _ast.ImportFrom):
        is_known = node.module in WHOLE_MODULES and node.names[0].name == "*"
        return node.module in modules and (is_known or all(alias.name in ATTRIBUTES for alias in node.names))
    return type(node).__name__ not in UNTIDY_SYNTAX
