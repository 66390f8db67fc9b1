"""Read the overrides file, and report every bad row at once."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.errors import UsageError
from grader.lms.directory import Directory
from grader.lms.model import Entry, as_key, words
from grader.lms.roster import Member, Roster
from grader.lms.sheet import Row, heading, read_sheet, write_rows
from grader.prose import did_you_mean, suggest
from grader.spec.model import Spec
from grader.spec.options import Graded, ManualCheck

COLUMNS = ("student", "item", "score", "reason", "extension_days", "days_late", "comment", "roster_id")
EMPTY_FILE = write_rows([COLUMNS], bom=True)
# More is a date that the spreadsheet turned into a number.
MAX_DAYS = 366


@dataclass(frozen=True)
class Override:
    """One row. `item` is an item's id, or empty for the total."""

    item: str
    score: float | None
    reason: str
    extension_days: float | None
    days_late: float | None
    comment: str

    @property
    def is_about_lateness(self) -> bool:
        return self.extension_days is not None or self.days_late is not None


class _BadRow(Exception):
    pass


class OverridesFile:
    """Ask for `identities` first, since they decide who the students are; `by_student` then raises for both."""

    def __init__(self, path: Path) -> None:
        self._sheet = sheet = read_sheet(
            path,
            lambda cells: "student" in map(heading, cells) and len(cells) > 1,
            f"Its first row should be: {','.join(COLUMNS)}",
        )
        self._columns = {name: sheet.column(name, name.removesuffix("_days")) for name in COLUMNS}
        self._rows = [row for row in sheet.rows if row.cells != sheet.header]
        self._problems: list[tuple[int, str]] = []
        lacking = {name.removesuffix("_days"): name for name, position in self._columns.items() if position is None}
        for position, cell in enumerate(sheet.header):
            meant = difflib.get_close_matches(heading(cell), lacking, n=1, cutoff=0.7)
            if meant and position not in self._columns.values():
                name = lacking[meant[0]]
                raise UsageError(f'{path} has a column "{cell}", which would be passed over. Call it "{name}".')

    def _cell(self, row: Row, name: str) -> str:
        return row[self._columns[name]]

    def identities(self, entries: Sequence[Entry], roster: Roster | None) -> dict[str, Member]:
        """The roster rows that the TA has given to submissions."""
        rows = [row for row in self._rows if self._cell(row, "roster_id")]
        if not roster or not rows:
            return {}
        students, directory = _Students(entries), Directory((member.person, member) for member in roster.members)
        told = {}
        for row in rows:
            key = self._cell(row, "roster_id")
            found = directory.by_key(key) or directory.by_own_id(key)
            try:
                name = students.find(self._cell(row, "student"))
                if len(found) != 1:
                    raise _BadRow(f'"{key}" is not the id, login or address of one student in {roster.sheet.path}.')
                told[name] = found[0]
            except _BadRow as problem:
                self._problems.append((row.line, str(problem)))
        return told

    def by_student(self, entries: Sequence[Entry], spec: Spec) -> Mapping[str, list[Override]]:
        students = _Students(entries if self._rows else ())
        overrides: dict[str, list[Override]] = defaultdict(list)
        first_lines: dict[tuple[str, str], int] = {}
        for row in self._rows:
            name = None
            try:
                name = students.find(self._cell(row, "student"))
            except _BadRow as problem:
                self._problems.append((row.line, str(problem)))
            try:
                override = self._parse(row, spec)
                if name is None:
                    continue
                for what in _subjects(override):
                    if (line := first_lines.setdefault((name, what), row.line)) != row.line:
                        raise _BadRow(f"line {line} already sets {what} for {name}. Delete one of the two.")
                overrides[name].append(override)
            except _BadRow as problem:
                self._problems.append((row.line, str(problem)))
        if self._problems:
            lines = [f"{self._sheet.path}, line {line}: {problem}" for line, problem in sorted(set(self._problems))]
            raise UsageError("\n".join([*lines, "Nothing was changed. Mend these rows and run the command again."]))
        return dict(overrides)

    def _parse(self, row: Row, spec: Spec) -> Override:
        if len(row.cells) > len(self._sheet.header):
            raise _BadRow("it has more cells than the header. Put quotes around any text that holds a comma.")
        score, reason, comment = self._number(row, "score"), self._cell(row, "reason"), self._cell(row, "comment")
        extension, late = self._number(row, "extension_days", MAX_DAYS), self._number(row, "days_late", MAX_DAYS)
        item = _find_item(self._cell(row, "item"), spec) if self._cell(row, "item") else None
        if score is None:
            if reason and extension is None and late is None and not comment and not self._cell(row, "roster_id"):
                raise _BadRow("it has a reason but changes nothing. Give a score, or move the text under comment.")
        elif not self._cell(row, "item"):
            raise _BadRow('it has a score but no item. Write an item\'s id there, or "total".')
        elif item and score > item.points:
            raise _BadRow(f'"{item.id}" is out of {item.points:g}, not {score:g}. For extra credit, set the total.')
        elif not reason and not isinstance(item, ManualCheck):
            raise _BadRow("a changed score needs a reason, which the student will see. Write one.")
        return Override(item.id if item else "", score, reason, extension, late, comment)

    def _number(self, row: Row, name: str, most: float = float("inf")) -> float | None:
        if not (text := self._cell(row, name)):
            return None
        try:
            number = self._sheet.number(text)
        except ValueError as error:
            raise _BadRow(f"under {name}, {error}.") from None
        if text.startswith("+") or number < 0:
            raise _BadRow(f'under {name}, "{text}" looks like a change. Write the new value itself.')
        if number > most:
            raise _BadRow(f'under {name}, "{text}" is more than {most}. Write a number of days, not a date.')
        return round(number, 2)


def _subjects(override: Override) -> Iterable[str]:
    if override.score is not None:
        yield f'"{override.item}"' if override.item else "the total"
    if override.extension_days is not None:
        yield "an extension"
    if override.days_late is not None:
        yield "the days late"


def _find_item(text: str, spec: Spec) -> Graded | None:
    """None is the total."""
    wanted = words(text.removeprefix("item "))
    found = [item for item in spec.items if words(item.id) == wanted]
    found = found or [item for item in spec.items if words(item.title) == words(text)]
    if words(text) == ("total",) and found:
        raise _BadRow(f'an item is called "total" too. Write "overall" for the total, or "item {found[0].id}".')
    if len(found) == 1:
        return found[0]
    if words(text) in (("total",), ("overall",)):
        return None
    ids = [*(item.id for item in spec.items), "total"]
    raise _BadRow(f'there is no item "{text}". {suggest(text, ids)}')


class _Students:
    """Finds an entry by its name, by an id or login, or by the person's name."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._names = {entry.name for entry in entries}
        self._by_entry: dict[str, set[str]] = defaultdict(set)
        for entry in entries:
            self._by_entry[as_key(entry.name)].add(entry.name)
        self._people = Directory(
            (replace(person, keys=(person.id, *person.keys)), entry.name)
            for entry in entries
            for person in entry.people
        )

    def find(self, text: str) -> str:
        if text in self._names:
            return text
        if not text:
            raise _BadRow("it names no student. Copy the name from the submission column of grades.csv.")
        surname, _, given = text.partition(",")
        people, name = self._people, f"{given} {surname}"
        found = set(
            self._by_entry.get(as_key(text))
            or [*people.by_key(text), *people.by_own_id(text), *people.by_name(name)]
            or people.by_loose_name(name)
        )
        if not found:
            cure = did_you_mean(text, self._names) or "Copy the name from the submission column of grades.csv."
            raise _BadRow(f'there is no student "{text}". {cure}')
        if len(found) > 1:
            raise _BadRow(f'"{text}" could be {" or ".join(sorted(found))}. Write one of those.')
        return next(iter(found))
