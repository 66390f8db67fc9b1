"""What is wrong with a spec: where, why, and the cure."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.errors import SpecError


@dataclass(frozen=True, order=True)
class Problem:
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class InvalidSpec(SpecError):
    """Every problem that was found in a spec's files."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
