"""A crash or a limit, in a beginner's words."""

import re
from collections import Counter

from grader.runner.types import LIMIT_ENDINGS, Crash, Ending, Turn
from grader.spec.options import Limits

_MAX_MESSAGE = 300
_CANNOT_START = ("SyntaxError", "IndentationError", "TabError")
# The first entry whose pattern is found in "Kind: message" gives the meaning.
_MEANINGS = [
    ("^TabError", "The file mixes tabs and spaces for indentation. Use four spaces for each level."),
    ("^IndentationError", "This line is not indented to match the lines around it."),
    (
        "^SyntaxError.*invalid (non-printable )?character",
        "The line has a character that Python does not accept, "
        "often a curly quote pasted from a document. Type it again.",
    ),
    ("^SyntaxError.*(meant '=='|instead of '=')", "One = gives a variable a value. To compare, write ==."),
    ("^SyntaxError.*(outside|not properly in) loop", "break and continue work only in a loop. Check the indentation."),
    ("^SyntaxError.*outside function", "That works only in a function. Check the indentation."),
    ("^SyntaxError", "Look for a missing colon, quote or bracket, on that line or the one above."),
    ("^UnboundLocalError", "The variable is used before the function has given it a value."),
    ("^NameError", "Python does not know that name. Check its spelling, and that it gets a value before it is used."),
    (
        "^ModuleNotFoundError",
        "That package is not installed where your program is graded. "
        "Do without it, or hand in the file if it is your own.",
    ),
    ("^ValueError.*empty range", "A random number was asked for from a range with no numbers in it."),
    (
        "^ValueError.*(invalid literal|could not convert)",
        "The text that it tried to turn into a number is not a number.",
    ),
    (
        "^TypeError.*(concatenate str .not .(int|float)|non-int of type 'str'|'str' object .* as an integer"
        "|'str' and '(int|float)'|'(int|float)' and 'str')",
        "Text and a number were mixed. input() gives text: int(...) makes it a number, and str(...) the reverse.",
    ),
    ("^TypeError", "A value is of the wrong type for what is done with it, or a function got the wrong arguments."),
    ("^ZeroDivisionError", "It divided by zero."),
    ("^IndexError", "It looked for an item that the list or text does not have."),
    ("^KeyError", "It looked for a key that the dictionary does not have."),
    (
        "^AttributeError: (partially initialized )?module ",
        "The module has nothing of that name. Check the spelling, and that no file of yours is named like the module.",
    ),
    ("^AttributeError", "That kind of value has no method or attribute of that name."),
    ("^RecursionError", "A function keeps calling itself and never stops."),
    ("^FileNotFoundError", "The file is not there. Hand it in beside your program, and open it by its name alone."),
    ("^PermissionError", "While it is graded, a program may use only the files in its own folder, and no network."),
    ("^EOFError", "It read input after the input had ended."),
]


def _after_typing(typed: str | None) -> str:
    keys = {None: "", "": " after we pressed Enter", "\x04": " after we ended the input (Ctrl-D, or Ctrl-Z on Windows)"}
    return keys.get(typed, f' after we typed "{typed}"')


def is_syntax_error(turn: Turn) -> bool:
    return turn.crash is not None and turn.crash.kind in _CANNOT_START


def describe_stop(turn: Turn, typed: str | None, limits: Limits, is_call: bool = False) -> tuple[str, str]:
    """A heading that fits everybody with this mistake, and the explanation."""
    after = f" in `{typed}`" if is_call else _after_typing(typed)
    line = f" on line {turn.place.line} of {turn.place.file}" if turn.place else ""
    if turn.ending is Ending.CRASHED and turn.crash:
        return _describe_crash(turn.crash, line, after)
    heading, reason = _describe_limit(turn, limits)
    return heading, f"Your program had to be stopped{line}{after}: {reason}"


def describe_later_limit(turn: Turn, limits: Limits) -> str:
    """A further line for a fault in a turn that went on to pass a limit. Empty for any other turn."""
    if turn.ending not in LIMIT_ENDINGS:
        return ""
    return f"\nThen your program had to be stopped: {_describe_limit(turn, limits)[1]}"


def _describe_crash(crash: Crash, line: str, after: str) -> tuple[str, str]:
    error = f"{crash.kind}: {crash.message[:_MAX_MESSAGE]}".rstrip(": ")
    meaning = next((f"\n{meaning}" for pattern, meaning in _MEANINGS if re.search(pattern, error)), "")
    if crash.kind in _CANNOT_START:
        return (
            f"Does not start ({crash.kind})",
            f"Python cannot run your program because of a mistake{line}.\n{error}{meaning}",
        )
    return f"Crashes ({crash.kind})", f"Your program crashed{line}{after}.\n{error}{meaning}"


def _describe_limit(turn: Turn, limits: Limits) -> tuple[str, str]:
    if turn.ending is Ending.OUTPUT:
        repeats = max(Counter(turn.text.split("\n")).values()) > 2
        cause = "It printed on without reading input."
        if repeats:
            cause = "The same lines repeat without reading input, so it is in an endless loop."
        return (
            "Prints without end",
            f"a game may print {limits.output_kb:,} KB. {cause} What should make that loop stop?",
        )
    return {
        Ending.CPU: (
            "Loops without end",
            f"it ran on without reading input or ending, and a game may compute for {limits.cpu_seconds:g} s. "
            "That is usually an endless loop: look for a loop whose condition never changes.",
        ),
        Ending.WALL: (
            "Waits for something other than input",
            f"it was neither working nor reading input, and we wait for at most {limits.wall_seconds:g} s. "
            "Does it wait for a window, a thread or a key? Read with input().",
        ),
        Ending.MEMORY: (
            "Uses too much memory",
            f"it kept taking memory, and a game may use {limits.memory_mb} MB. Does a list grow without end?",
        ),
        Ending.PROCESSES: (
            "Starts too many processes",
            f"it started more than {limits.processes} processes, or too many threads. Does a loop keep starting them?",
        ),
        Ending.FILE_SIZE: (
            "Writes too much",
            f"it wrote more than {limits.file_mb} MB to files. Does a loop write without end?",
        ),
        Ending.WAITING: ("Never ends", f"it was still asking for input after {limits.turns} turns."),
    }[turn.ending]
