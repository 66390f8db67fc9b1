"""Checks on the code itself: the required function, its comments and its names."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Mapping

from grader.checks.finding import Finding
from grader.checks.header import is_directive
from grader.checks.source import Source, is_name, looks_like_code, read_source, words
from grader.prose import counted, listed
from grader.spec.options import CommentsCheck, FunctionCheck

_DEF = re.compile(r"^([ \t]*)(?:async +)?def[ \t]+(\w+)[ \t]*(\(?)", re.M)
_LONGEST_PARAMETERS = 1000
_ASSIGNED = re.compile(r"\s*\(?([\w\s,*.]+)\)?\s*(?::[^=]+)?=(?!=)")
_BOUND = re.compile(r"\b(\w+) *:=")
_LOOPED = re.compile(r"(?:^\s*|async )for\s([\w\s,()]+?)\sin\b")
_USUAL_SHORT_NAMES = {"i", "j", "k", "_", "lo", "hi", "id", "ok", "up", "go", "pi", "no"}
_MEANINGLESS = re.compile(
    r"(?i)(?:([a-z])\1*|(?:my_?)?(?:var|variable|thing|stuff)|foo|bar|baz|blah|asdf|abc|xyz)_?\d*"
)
# "Throughout" is more than one long remark, so the further lines of a block add nothing.
_MOST_FROM_ONE_BLOCK = 2


def check_function(check: FunctionCheck, source: Source, files: Mapping[str, bytes]) -> Finding:
    wanted = f"{check.name}()"
    takes = counted(check.parameters, "parameter") if check.parameters else "no parameters"
    code = "\n".join(source.code)
    definitions = [found for found in _DEF.finditer(code) if found[2] == check.name]
    if not definitions:
        if helper := _helper_with(check.name, code, files):
            doubt = f"{wanted} is defined in {helper}, not in the program's own file."
            return Finding(1, doubt, review=doubt)
        others = [f"{found[2]}()" for found in _DEF.finditer(code)]
        has = f"It defines {listed(others, most=4)}: check the spelling." if others else "Put your code inside it."
        return Finding(0, f"Your file should define the function {wanted}, with {takes}. {has}")

    definition = min(reversed(definitions), key=lambda found: len(found[1]))
    line = code.count("\n", 0, definition.start()) + 1
    parameters = _parameters(code, definition)
    if len(parameters) != check.parameters:
        needed = sum("=" not in parameter and "*" not in parameter for parameter in parameters)
        return Finding(
            # It can still be called as the assignment says.
            0.5 if needed <= check.parameters < len(parameters) else 0,
            f"{wanted} on line {line} should take {takes}, but it takes {len(parameters) or 'none'}.",
        )
    if definition[1]:
        doubt = f"{wanted} on line {line} is indented inside something else."
        return Finding(1, doubt, review=doubt)
    return Finding(1, f"{wanted} is defined on line {line}, with {takes}.")


def check_comments(check: CommentsCheck, source: Source, not_comments: set[int]) -> Finding:
    explaining = {
        line.text.casefold(): line
        for line in source.prose
        if line.number not in not_comments
        and len("".join(words(line.text))) > 2
        and not (is_directive(line) or looks_like_code(line.text))
    }
    blocks = Counter((line.block, line.inline) for line in explaining.values())
    count = sum(min(lines, _MOST_FROM_ONE_BLOCK) for lines in blocks.values())
    if count >= check.at_least:
        return Finding(1, f"Your code is explained by {counted(len(explaining), 'line')} of comments.")
    has = f"only {counted(len(explaining), 'line')} of comments" if count else "no comments"
    fact = f"Your code has {has}, apart from any header, pasted output or code that is switched off."
    cure = f"Say what each main step does, in at least {counted(check.at_least, 'place')}."
    if count >= check.at_least / 3:
        return Finding(1, f"{fact} {cure}", review=f"There are few comments: {counted(len(explaining), 'line')}.")
    return Finding(count / check.at_least, f"{fact} {cure}")


def check_names(source: Source) -> Finding:
    names = [name for name in dict.fromkeys(_variables(source)) if is_name(name) and name not in _USUAL_SHORT_NAMES]
    unclear = [name for name in names if _MEANINGLESS.fullmatch(name)]
    terse = [name for name in names if len(name) == 2 and name.isascii() and name not in unclear]
    if len(unclear + terse) <= max(1, len(names) / 3):
        return Finding(1, "Your variable names say what they hold.")
    advice = f"The names {listed(unclear + terse)} do not say what they hold. Use words that a reader would understand."
    if len(unclear) < 3 or len(unclear) < len(names) * 0.6:
        return Finding(1, advice, review=f"Several names are very short or vague: {listed(unclear + terse)}.")
    return Finding(1 - len(unclear) / len(names), advice)


def _helper_with(name: str, code: str, files: Mapping[str, bytes]) -> str:
    for module in re.findall(rf"(?m)^from (\w+) import .*(?:\b{re.escape(name)}\b|\*)", code)[:3]:
        text = files.get(f"{module}.py", b"")[:100_000].decode("utf-8", "replace")
        if any(found[2] == name for found in _DEF.finditer("\n".join(read_source(text).code))):
            return f"{module}.py"
    return ""


def _parameters(code: str, definition: re.Match[str]) -> list[str]:
    if not definition[3]:
        return []
    parameters, depth = [""], 0
    for character in code[definition.end() : definition.end() + _LONGEST_PARAMETERS]:
        depth += (character in "([{") - (character in ")]}")
        if depth < 0 or (character == "\n" and parameters[-1].endswith(":")):
            break
        if character == "," and depth == 0:
            parameters.append("")
        else:
            parameters[-1] += character
    return [parameter.strip() for parameter in parameters if re.search(r"\w", parameter)]


def _variables(source: Source) -> Iterator[str]:
    """The names that are assigned, looped over or taken as parameters."""
    code = "\n".join(source.code)
    for definition in itertools.islice(_DEF.finditer(code), 200):
        for parameter in _parameters(code, definition):
            yield from re.findall(r"\w+", parameter)[:1]
    for line in source.code:
        for statement in line.split(";"):
            statement = " ".join(statement.split())
            # An argument such as end="" on a line of its own assigns nothing.
            if (assigned := _ASSIGNED.match(statement)) and not statement.endswith(","):
                yield from (target.strip(" *").rpartition(".")[2] for target in assigned[1].split(","))
        if looped := _LOOPED.search(line):
            yield from re.findall(r"\w+", looped[1])
        yield from _BOUND.findall(line)
