"""What a check found."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    # Of the item's points, from 0 to 1. None when only a person can say.
    share: float | None
    message: str
    # Why a person should look. A doubtful case keeps its points.
    review: str = ""


@dataclass(frozen=True)
class Findings:
    by_id: Mapping[str, Finding]
    # The name and the text of each PDF that was graded.
    documents: tuple[tuple[str, str], ...] = ()


def quoted(text: str) -> str:
    return f'"{text if len(text) <= 60 else text[:57] + "..."}"'
