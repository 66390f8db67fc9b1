"""Retelling a game briefly: what to leave out of its conversation, and how to play it again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Generic, TypeVar

from grader.grading.result import Exchange, Item, Line
from grader.report.text import one_line

Part = TypeVar("Part", Exchange, Line)

# In a flood every line may be wrong. The first few tell the story.
_MOST_WRONG = 5


@dataclass(frozen=True)
class Stretch(Generic[Part]):
    shown: bool
    parts: list[Part]


def fold(parts: Sequence[Part], room: int) -> list[Stretch[Part]]:
    """Leave out the middle of more than `room` turns or lines. The start, the wrong ones and what led to them stay."""
    if len(parts) <= room:
        return [Stretch(True, list(parts))]
    wrong = [index for index, part in enumerate(parts) if is_wrong(part)][:_MOST_WRONG]
    kept = {*range(room // 4), len(parts) - 1}
    for index in wrong or [len(parts) - 1]:
        kept.update(range(index - room // 3, index + 1))
    # Saying that one line was left out takes a line.
    kept |= {index + 1 for index in kept if index + 2 in kept}
    runs = groupby(enumerate(parts), key=lambda entry: entry[0] in kept)
    return [Stretch(shown, [part for _, part in run]) for shown, run in runs]


def is_wrong(part: Exchange | Line) -> bool:
    return part.wrong or (isinstance(part, Exchange) and any(line.wrong for line in part.printed))


def key_runs(keys: Sequence[str]) -> list[tuple[str, int]]:
    """Each answer with how often to type it. Spaces at its ends are made visible by quotes."""
    runs: list[tuple[str, int]] = []
    for key, run in groupby(keys):
        times = len(list(run))
        shown = one_line(key if key == key.strip() else f'"{key}"')
        runs += [(shown, times)] if times > 2 else [(shown, 1)] * times
    return runs


def replay_command(item: Item, play_command: str | None) -> str:
    """The command that plays this failure's game again; empty when running the program will do."""
    if not (play_command and item.failure and (item.failure.uses_randomness or item.failure.needs_call)):
        return ""
    item_id = item.id if re.fullmatch(r"[\w.-]+", item.id) else f'"{item.id}"'
    return one_line(f"{play_command} --item {item_id}")
