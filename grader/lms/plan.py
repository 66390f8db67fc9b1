"""Decide what holds for each student, and the keys that tell whether a stored result is still good."""

import hashlib
import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

import grader
from grader.grading.overrides import NewScore, Rulings
from grader.grading.result import Adjustment
from grader.lms.container import Source
from grader.lms.model import Entry, Lms
from grader.lms.overrides_file import Override
from grader.lms.store import PAGES, Record, Store
from grader.lms.times import lateness
from grader.prose import counted, in_full
from grader.spec.model import Spec
from grader.submission import paths

CHANGED_SINCE = (
    "The submission has changed since this was written in the overrides file. It still applies: "
    "delete the row, or change its reason to confirm it."
)
_LONGEST_STEM = 40


@dataclass(frozen=True)
class Plan:
    entry: Entry
    rulings: Rulings
    page: str
    # A digest of what was handed in; of all that grading depends on; and of all that the page depends on besides.
    files: str
    grading_key: str
    page_key: str


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def grading_conditions(spec: Spec, seed: int, python: str | None) -> str:
    """All that a result depends on, apart from the student's files."""
    from grader.runner.interpreter import find_python

    interpreter = find_python(python)
    installed = os.stat(interpreter)
    package = Path(grader.__file__).parent
    # The code itself, since the version number seldom moves.
    code = hashlib.sha256(grader.__version__.encode())
    for folder, inner, files in os.walk(package):
        inner[:] = sorted(set(inner) - {"__pycache__", "builtin"})
        for name in sorted(files):
            code.update(Path(folder, name).read_bytes())
    about_python = (os.path.dirname(interpreter), os.path.realpath(interpreter), installed.st_size, installed.st_mtime)
    return digest(spec.fingerprint, seed, about_python, sys.version, code.hexdigest())


@dataclass(frozen=True)
class Planner:
    spec: Spec
    source: Source
    lms: Lms | None
    store: Store
    records: Mapping[str, Record]
    conditions: str
    due: datetime | None

    def plans(self, entries: Sequence[Entry], overrides: Mapping[str, Sequence[Override]]) -> list[Plan]:
        pages = page_names([entry.name for entry in entries])
        plans = []
        for entry in sorted(entries, key=lambda entry: (entry.name.casefold(), entry.name)):
            files = digest(
                sorted(
                    (paths.safe_path(name), self.source.checksum(path, self.spec.limits))
                    for name, path in entry.files.items()
                )
            )
            rulings = self._rulings(entry, overrides.get(entry.name, ()), files)
            key = digest(self.conditions, files)
            shown = (entry.student_name, entry.student_id, entry.notes, self.lms, pages[entry.name])
            plans.append(Plan(entry, rulings, pages[entry.name], files, key, digest(key, rulings, shown)))
        return plans

    def _rulings(self, entry: Entry, overrides: Sequence[Override], files: str) -> Rulings:
        scores, remarks = [], []
        extension, stated = timedelta(), None
        for override in overrides:
            warning = CHANGED_SINCE if self._files_when_written(entry, override, files) != files else ""
            if override.score is not None:
                scores.append(NewScore(override.item, override.score, override.reason, warning))
            if self.spec.late and override.extension_days is not None:
                extension = timedelta(days=override.extension_days)
                remarks.append(Adjustment("extension", _days(override.extension_days, "more", override.reason)))
            if self.spec.late and override.days_late is not None:
                stated = timedelta(days=override.days_late)
                said = f"Counted as {_days(override.days_late, 'late', override.reason)}"
                remarks.append(Adjustment("comment", said, warning=warning))
            if override.comment:
                # Where the row sets a score, that carries the warning.
                own_warning = warning if override.score is None else ""
                remarks.append(Adjustment("comment", override.comment, warning=own_warning))
        late_by, doubt = timedelta(), ""
        if stated is not None:
            late_by = stated - extension
        elif self.spec.late and entry.files:
            late_by, doubt = lateness(entry, self.spec.late, self.due, extension)
        # A total set by a person is final, so the doubt no longer matters.
        doubt = "" if any(not new.item for new in scores) else doubt
        return Rulings(tuple(scores), max(late_by, timedelta()), doubt, tuple(remarks))

    def _files_when_written(self, entry: Entry, override: Override, files: str) -> str:
        topic = f"override {digest(entry.name, override)}"
        if not (known := self.store.recall(topic)):
            # A new row is about the work that the TA has read: the last run's, even if a new download comes with it.
            known = self.records[entry.name].files if entry.name in self.records else files
            self.store.note(topic, known)
        return known


def _days(number: float, what: str, reason: str) -> str:
    return f"{counted(number, 'day')} {what}. {reason}".strip()


def _without_policy(entries: Sequence[Entry], overrides: Mapping[str, Sequence[Override]]) -> Iterator[str]:
    if marked := [entry.name for entry in entries if entry.late and entry.late.least]:
        yield f"Marked late, but the spec has no late policy, {len(marked)}: {in_full(marked)}"
    if idle := [name for name, rows in overrides.items() if any(row.is_about_lateness for row in rows)]:
        yield (
            "The spec has no late policy, so days_late and extension_days change nothing and are not shown. "
            f"Add `late: {{percent_per_day: 10}}` to the spec, or set a total instead, {len(idle)}: {in_full(idle)}"
        )


def late_notices(
    plans: Sequence[Plan],
    overrides: Mapping[str, Sequence[Override]],
    spec: Spec,
    lms: Lms | None,
    due: datetime | None,
) -> list[str]:
    """Say what was assumed about lateness, or why nothing could be charged."""
    entries = [plan.entry for plan in plans if plan.entry.files]
    if not spec.late:
        return list(_without_policy(entries, overrides))
    times = [entry.time for entry in entries if entry.time and not entry.late]
    notices = []
    if doubts := sum(bool(plan.rulings.late_doubt) for plan in plans):
        notices.append(
            f"Lateness is uncertain for {counted(doubts, 'student')}, so the least that is certain was charged. "
            '"To review" on the class page says who they are, and how to settle it.'
        )
    if times and not due and lms != "Moodle":
        notices.append("The spec's late policy has no due date, so no lateness was charged. Give one with --due.")
    elif times and due and not due.tzinfo and not times[0].tzinfo:
        notices.append(f"The due date, {due:%Y-%m-%d %H:%M}, was taken to be on the same clock as {lms}'s times.")
    elif not times and lms != "Canvas" and not any(entry.late for entry in entries):
        cure = "Give the grading worksheet as --roster" if lms == "Moodle" else "Use days_late in the overrides file"
        notices.append(f"These submissions carry no times, so no lateness was charged. {cure}.")
    return notices


def page_names(names: Sequence[str]) -> dict[str, str]:
    """File names that every system accepts and tells apart, even one that ignores case."""
    stems = {name: re.sub(r"[^\w-]+", "_", unicodedata.normalize("NFKC", name))[:_LONGEST_STEM] for name in names}
    uses = Counter(stem.upper().casefold() for stem in stems.values())
    pages = {}
    for name, stem in stems.items():
        clashes = uses[stem.upper().casefold()] > 1 or not paths.is_portable(stem)
        pages[name] = f"{PAGES}/{stem}~{digest(name)[:8]}.html" if clashes else f"{PAGES}/{stem}.html"
    return pages
