"""The output folder, and what is remembered there between runs. Only the parent process writes to it.

The memory is one SQLite file: it survives a kill at any moment, and its lock keeps a second batch out.
"""

import contextlib
import hashlib
import os
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal

from grader.errors import UsageError
from grader.files import write_atomically
from grader.lms.model import STORE_FOLDER

FORMAT = 1
PAGES = "students"

_TABLES = """
create table if not exists students (name text primary key, files, grading_key, page_key, page, score, status);
create table if not exists parts (name text, part text, data blob, primary key (name, part));
create table if not exists written (path text, digest text, primary key (path, digest));
create table if not exists notes (topic text primary key, text);
"""

Part = Literal["graded", "adjusted", "fingerprint", "feedback"]


@dataclass(frozen=True)
class Record:
    """What a student's stored result was made from."""

    files: str
    grading_key: str
    page_key: str
    page: str
    score: float | None
    status: str


class Store:
    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self.folder = folder
        self._database = database

    def records(self) -> dict[str, Record]:
        return {name: Record(*rest) for name, *rest in self._database.execute("select * from students")}

    def part(self, name: str, part: Part) -> bytes:
        query = "select data from parts where name = ? and part = ?"
        data: bytes = self._database.execute(query, (name, part)).fetchone()[0]
        return data

    def save(self, name: str, record: Record, parts: Mapping[Part, bytes]) -> None:
        with self._database as database:
            database.execute("replace into students values (?, ?, ?, ?, ?, ?, ?)", (name, *vars(record).values()))
            database.executemany("replace into parts values (?, ?, ?)", [(name, *part) for part in parts.items()])
            # The class's files no longer match.
            database.execute("delete from notes where topic = 'class'")

    def recall(self, topic: str) -> str:
        row = self._database.execute("select text from notes where topic = ?", (topic,)).fetchone()
        return str(row[0]) if row else ""

    def note(self, topic: str, text: str) -> None:
        with self._database as database:
            database.execute("replace into notes values (?, ?)", (topic, text))

    def write(self, wanted: str, data: bytes) -> str:
        """Write a file and return its name: `wanted`, or a numbered one if a file that is not ours is in the way."""
        digest = hashlib.sha256(data).hexdigest()
        stem, ending = os.path.splitext(wanted)
        for number in count(1):
            name = wanted if number == 1 else f"{stem} ({number}){ending}"
            present = self._digest(name)
            if present in (None, digest) or self._wrote(name, present):
                break
        # Claimed before it is written, and the old claim dropped after, so that a kill leaves either version ours.
        with self._database as database:
            database.execute("replace into written values (?, ?)", (name, digest))
        if present != digest:
            write_atomically(self.folder / name, data)
            # Committed with whatever comes next: an old claim that lingers does no harm.
            self._database.execute("delete from written where path = ? and digest != ?", (name, digest))
        return name

    def is_as_written(self, name: str) -> bool:
        return self._wrote(name, self._digest(name))

    def remove_all_but(self, current: Collection[str]) -> list[str]:
        """Delete what we wrote earlier and is out of date, unless somebody has changed it since."""
        old = {name for (name,) in self._database.execute("select path from written")} - set(current)
        removed = [name for name in sorted(old) if self.is_as_written(name)]
        for name in removed:
            try:
                (self.folder / name).unlink()
            except OSError as error:
                cure = "Close it, or delete it yourself, and run the command again."
                raise UsageError(f"Cannot delete the outdated {self.folder / name}: {error.strerror}. {cure}") from None
        with self._database as database:
            database.executemany("delete from written where path = ?", [(name,) for name in old])
        return removed

    def _wrote(self, name: str, digest: str | None) -> bool:
        query = "select 1 from written where path = ? and digest = ?"
        return self._database.execute(query, (name, digest)).fetchone() is not None

    def _digest(self, name: str) -> str | None:
        """None if the name is free; empty for a link, a folder or anything else that we never write."""
        path = self.folder / name
        if not os.path.lexists(path):
            return None
        digest = hashlib.sha256()
        with contextlib.suppress(OSError):
            if path.is_file() and not path.is_symlink():
                with path.open("rb") as file:
                    while block := file.read(2**20):
                        digest.update(block)
                return digest.hexdigest()
        return ""


@contextlib.contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    path = folder / STORE_FOLDER / "results.sqlite"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot make the folder {folder}: {error.strerror}. Choose another --out.") from None
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=0.2)) as database:
            database.execute("pragma locking_mode = exclusive")
            if (found := database.execute("pragma user_version").fetchone()[0]) > FORMAT:
                raise UsageError(
                    f"{folder} was written in format {found}, and this grader reads format {FORMAT}. "
                    "Upgrade the grader, or choose another --out."
                )
            database.executescript(
                f"pragma journal_mode = wal; pragma synchronous = normal; pragma user_version = {FORMAT}; {_TABLES}"
            )
            # Drafts that a killed run left behind.
            for place in (folder, folder / PAGES):
                for draft in place.glob(f".grader-{'[0-9a-f]' * 12}.tmp"):
                    draft.unlink()
            yield Store(folder, database)
            database.commit()
    except sqlite3.DatabaseError as error:
        raise UsageError(_explain(str(error), path)) from None


def _explain(error: str, path: Path) -> str:
    if "locked" in error:
        return f"Another batch is writing to {path.parent.parent}. Wait for it, or choose another --out."
    if "malformed" in error or "not a database" in error:
        return f"{path} is damaged. Choose another --out and copy your overrides file there."
    return f"Cannot write {path} ({error}). If the disk is full, free some space and run the command again."
