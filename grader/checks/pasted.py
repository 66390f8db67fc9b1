"""Recognising the program's output where it is pasted into its own source."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass

from grader.checks.finding import Finding
from grader.checks.source import Prose, Source, looks_like_code, words

# What stands for a value in a message or an f-string, and what is no part of the printed words.
_GAP = re.compile(r"\{[^{}]*\}|%[-.\d]*[sdif]|\\(?:033|x1b)\[[\d;]*m|\\[nrt]|\n")
_HEADING = re.compile(r"(?i)\b(?:outputs?|(?:sample|example|test) (?:runs?|games?|cases?)|scenarios?|transcripts?)\b")
# The rest of an output line is a value or the typed answer.
_SHARE_OF_KNOWN_WORDS = 0.6


class Sayings:
    """What a program says, as pairs of neighbouring words, so that values and small slips do not hide a line."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._pairs: set[tuple[str, str]] = set()
        self._openings: set[tuple[str, ...]] = set()
        for text in texts:
            for part in map(words, _GAP.split(text.replace("\\\n", ""))):
                self._pairs.update(itertools.pairwise(part))
                self._openings.add(tuple(part))
        self._openings.discard(())

    def includes(self, line: str) -> bool:
        said = words(line)
        if not said or looks_like_code(line):
            return False
        # A whole prompt or message, then perhaps a short answer.
        if any(tuple(said[:end]) in self._openings for end in range(max(len(said) - 4, 2), len(said))):
            return True
        known = {
            at + step for at, pair in enumerate(itertools.pairwise(said)) if pair in self._pairs for step in (0, 1)
        }
        return tuple(said) in self._openings or len(known) >= _SHARE_OF_KNOWN_WORDS * len(said)


@dataclass(frozen=True)
class Pasted:
    # The numbers of all lines in the blocks that hold output.
    lines: frozenset[int]
    finding: Finding


def find_pasted(source: Source, messages: Iterable[str], header_lines: set[int]) -> Pasted:
    sayings = Sayings([*messages, *source.literals])
    prose = [line for line in source.prose if not line.inline and line.number not in header_lines]
    like_output = {line.number for line in prose if sayings.includes(line.text)}
    blocks = [list(block) for _, block in itertools.groupby(prose, key=lambda line: line.block)]

    def matches(lines: Iterable[Prose]) -> int:
        return sum(line.number in like_output for line in lines)

    # Comments within the code quote messages too, so there it takes several lines together.
    dense = [line for block in blocks if matches(block) >= max(3, 0.4 * len(block)) for line in block]
    bottom = [line for line in prose if line.number > source.last_code and line.number >= source.first_code]
    at_bottom = [
        line
        for _, group in itertools.groupby(bottom, key=lambda line: line.block)
        for line in _if_any(group, like_output)
    ]
    lines = frozenset(line.number for line in (*dense, *at_bottom))
    if matches(bottom) >= 2:
        # The headings between the games explain no code either.
        lines |= {line.number for line in bottom if not _leads_code(line, source)}
        return Pasted(lines, Finding(1, f"Output of your program is pasted from line {at_bottom[0].number}."))
    if dense:
        return _doubtful(lines, f"Output is pasted from line {dense[0].number}, but not at the bottom of the file.")
    headed = any(_HEADING.search(line.text) for line in bottom[:3])
    if (matches(bottom) and not all(_leads_code(line, source) for line in at_bottom)) or (headed and len(bottom) > 3):
        lines |= {line.number for line in bottom}
        return _doubtful(lines, f"The text from line {bottom[0].number} may be output, but little of it is like yours.")
    if len(bare := _bare_output(source, sayings)) >= 3:
        return _doubtful(
            lines, f"Output is pasted from line {bare[0]}, but not as a comment: Python takes it for code."
        )
    return Pasted(
        lines,
        Finding(
            0,
            "No output of your program was found at the bottom of the file. Run it a few times, "
            "and paste what it prints below your code as comments or between triple quotes.",
        ),
    )


def _if_any(block: Iterable[Prose], like_output: set[int]) -> list[Prose]:
    lines = list(block)
    return lines if any(line.number in like_output for line in lines) else []


def _leads_code(line: Prose, source: Source) -> bool:
    return any(source.code[line.number : line.number + 1])


def _doubtful(lines: frozenset[int], doubt: str) -> Pasted:
    return Pasted(lines, Finding(1, doubt, review=doubt))


def _bare_output(source: Source, sayings: Sayings) -> list[int]:
    return [
        number
        for number, (line, code) in enumerate(zip(source.lines, source.code, strict=True), 1)
        if re.match(r"\w+ \w+ \w+", code) and not re.search("[=(]", code) and sayings.includes(line)
    ]
