"""The folder in which a submission runs. Each game finds it as it was handed in."""

import contextlib
import os
from collections.abc import Iterator, Mapping
from pathlib import PurePath

from grader.errors import GraderError, UsageError
from grader.runner.child.cleanup import empty_folder

# Any write moves a file's time away from this one, however coarse the file system's clock.
LONG_AGO = 1_000_000_000
# An empty file or a folder takes room too.
SMALLEST_FILE = 4096
_NO_ROOM = (28, 122)  # ENOSPC, EDQUOT


@contextlib.contextmanager
def disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise UsageError(
                "The disk that holds temporary files is full. Free some space, or set TMPDIR to a folder on another."
            ) from error
        raise GraderError(f"Could not prepare the program's scratch folder: {error}") from error


class Scratch:
    def __init__(self, folder: str, files: Mapping[str, bytes], owner: int | None) -> None:
        for name in files:
            if PurePath(name).anchor or ".." in PurePath(name).parts:
                raise GraderError(f"The file name {name!r} leads out of the scratch folder.")
        self.folder = folder
        self._files = {os.path.join(folder, *name.split("/")): data for name, data in files.items()}
        parents = {os.path.join(folder, *parent.parts) for name in files for parent in PurePath(name).parents}
        self._folders = sorted(parents | {folder})
        self._owner = owner
        self._size = sum(max(len(data), SMALLEST_FILE) for data in files.values()) + len(parents) * SMALLEST_FILE
        self._signature: list[tuple[int, ...]] | None = None

    def restore(self) -> None:
        """Copy the files, unless they are untouched since the last copy."""
        if self._signature is None or self._signature != self._sign():
            with disk_errors():
                self._copy()
            self._signature = self._sign()

    def written_mb(self) -> float:
        size, folders = -self._size, [self.folder]
        while folders:
            with contextlib.suppress(OSError), os.scandir(folders.pop()) as entries:
                for entry in entries:
                    size += max(entry.stat(follow_symlinks=False).st_size, SMALLEST_FILE)
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        return size / 2**20

    def _copy(self) -> None:
        # The folder itself stays, since the sandbox's rule is tied to it.
        if os.path.isdir(self.folder):
            empty_folder(self.folder)
        for folder in self._folders:
            os.makedirs(folder, 0o700, exist_ok=True)
        for path, data in self._files.items():
            with open(path, "wb") as file:
                file.write(data)
        for path in (*self._files, *self._folders):
            if self._owner is not None:
                os.chown(path, self._owner, self._owner)
            os.utime(path, (LONG_AGO, LONG_AGO))

    def _sign(self) -> list[tuple[int, ...]]:
        try:
            statuses = [os.lstat(path) for path in (*self._folders, *self._files)]
            # Not every Windows file system dates a folder when its entries change.
            counts = [(len(os.listdir(path)),) for path in self._folders] if os.name == "nt" else []
        except OSError:
            return []
        return [*((s.st_mtime_ns, s.st_ctime_ns, s.st_size, s.st_mode) for s in statuses), *counts]
