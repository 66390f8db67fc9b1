"""Words and numbers as every report writes them."""

import re

from grader.prose import counted

# What could move the cursor, reorder a line or hide in it, and what no encoding can write. Emoji need their joiners.
_ACTIVE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)

# Far longer than any line that a person reads, yet a flood without line ends stays on one screen.
LONGEST_LINE = 500


def inert(text: str) -> str:
    """Spell out control characters as Python would (`\\x1b`). Line ends and tabs stay."""
    return _ACTIVE.sub(lambda found: spelled(found[0]), text)


def spelled(character: str) -> str:
    return character.encode("unicode_escape").decode("ascii")


def one_line(text: str) -> str:
    """Inert text that cannot pass for a line of ours, and says so if it was cut."""
    if len(text) > LONGEST_LINE:
        text = f"{text[:LONGEST_LINE]}... ({counted(len(text) - LONGEST_LINE, 'more character')})"
    return inert(text).replace("\n", "\\n").expandtabs()


def number(value: float | None) -> str:
    """Points as a person writes them: 90, 2.5, 3.33."""
    return "-" if value is None else f"{round(value, 2) or 0:.10g}"


def place(file: str, line: int | None) -> str:
    return ", ".join(part for part in (one_line(file), f"line {line}" if line else "") if part)
