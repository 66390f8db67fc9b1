"""What `derive` says at the end: how strong the spec is, and what only the instructor can decide."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from grader.authoring.derive.deriving import Derived
from grader.prose import counted, joined


def summary(derived: Derived, solution: Path, out: Path, caught: int, tried: int, mutants: int) -> Iterator[str]:
    """Paragraphs. `tried` of the solution's `mutants` were graded, and `caught` of those lose points."""
    spec, lines = derived.spec, derived.text.splitlines()
    yield f"Wrote {out}: {counted(len(spec.items), 'item')}, {counted(spec.max_score, 'point')}."
    sample = f" (a sample of all {mutants})" if tried < mutants else ""
    rest = f" `grader spec audit {out}` shows the others; some change nothing that matters." if caught < tried else ""
    yield f"It catches {caught} of {counted(tried, 'mutant')}{sample}: copies of the solution with one mistake.{rest}"
    if derived.unreached:
        cure = "add it under `answers:`" if spec.answers else "add a scenario with it under `input:` or `calls:`"
        yield (
            f"No game reaches {_lines(derived.unreached)} of {solution}. "
            f"If it takes a special answer, such as a password or a date, {cure}."
        )
    else:
        yield f"The games reach every line of {solution}."
    yield "For you to decide:"
    for text, marker in derived.decisions:
        numbers = [number for number, line in enumerate(lines, 1) if marker and marker in line]
        if numbers or not marker:
            yield "- " + text.replace("{lines}", f"{_lines(numbers)} of the spec")
    yield f"Read the titles and points, then run `grader spec check {out}`."


def _lines(numbers: Sequence[int]) -> str:
    """As in "lines 3 to 5 and 9"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    parts = [part for run in runs for part in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run))]
    return f"line{'s' * (len(numbers) > 1)} {joined(parts, 'and')}"
