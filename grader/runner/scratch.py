"""The folder in which a submission runs. Each game finds it as it was handed in."""

import contextlib
import errno
import os
import posixpath
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import PurePath

from grader.errors import GraderError, UsageError
from grader.runner.child.cleanup import empty_folder
from grader.runner.types import NO_SETUP, Crash, Job

# Any write moves a file's time away from this one, however coarse the file system's clock.
LONG_AGO = 1_000_000_000
# An empty file or a folder takes room too.
SMALLEST_FILE = 4096
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
_DISK_IS_FULL = "The disk that holds temporary files is full. Free some space, or set TMPDIR to a folder on another."


@contextlib.contextmanager
def disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise UsageError(_DISK_IS_FULL) from error
        raise GraderError(f"Could not prepare the program's scratch folder: {error}") from error


def _check_inside(name: str) -> None:
    if PurePath(name).anchor or ".." in PurePath(name).parts:
        raise GraderError(f"The file name {name!r} leads out of the scratch folder.")


if sys.platform == "win32":

    def _open_without_links(folder: str, parts: list[str]) -> int:
        path = os.path.join(folder, *parts)
        if os.path.normcase(os.path.realpath(path)) != os.path.normcase(path):
            raise FileNotFoundError(path)
        return os.open(path, os.O_RDONLY | os.O_BINARY)

else:

    def _open_without_links(folder: str, parts: list[str]) -> int:
        """Step by step, since the program may still be at work. The case of a name is forgiven, as on Windows."""
        with contextlib.ExitStack() as opened:
            descriptor = os.open(folder, os.O_RDONLY)
            for part in parts:
                opened.callback(os.close, descriptor)
                names = [name for name in os.listdir(descriptor) if name.casefold() == part.casefold()]
                name = part if part in names else min(names, default=part)
                descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=descriptor)
            if stat.S_ISDIR(os.fstat(descriptor).st_mode):
                opened.callback(os.close, descriptor)
                raise IsADirectoryError(parts[-1])
            return descriptor


class Scratch:
    def __init__(self, folder: str, job: Job, owner: int | None) -> None:
        self.folder = folder
        self._job = job
        self._owner = owner
        self._hold({})

    def _hold(self, additions: dict[str, bytes]) -> None:
        self._additions = additions
        folder, files = self.folder, {**self._job.files, **additions}
        for name in files:
            _check_inside(name)
        self._files = {os.path.join(folder, *name.split("/")): data for name, data in files.items()}
        parents = {os.path.join(folder, *parent.parts) for name in files for parent in PurePath(name).parents}
        self._folders = sorted(parents | {folder})
        self._size = sum(max(len(data), SMALLEST_FILE) for data in files.values()) + len(parents) * SMALLEST_FILE
        self._signature: list[tuple[int, ...]] | None = None

    def restore(
        self, beside: Mapping[str, str] = NO_SETUP.files, main: bytes | None = None, is_untouched: bool = False
    ) -> None:
        """Copy the job's files with these changes, unless they are untouched since the last copy."""
        additions = {self._beside(name): text.encode() for name, text in beside.items()}
        if main is not None:
            additions[self._job.main] = main
        if additions != self._additions:
            self._hold(additions)
        if self._signature is None or not (is_untouched or self._signature == self._sign()):
            with disk_errors():
                self._copy()
            self._signature = self._sign()

    def _beside(self, name: str) -> str:
        _check_inside(name)
        return posixpath.normpath(posixpath.join(posixpath.dirname(self._job.main), name))

    def read_back(self, name: str) -> str | None:
        """The start of a file that the program may have written, and may have made to mislead."""
        try:
            with open(_open_without_links(self.folder, self._beside(name).split("/")), "rb") as file:
                status = os.fstat(file.fileno())
                if not stat.S_ISREG(status.st_mode) or status.st_nlink > 1:
                    return None
                data = file.read(self._job.bounds.output_kb * 1000)
        except OSError:
            return None
        return data.decode("utf-8-sig", "replace").replace("\r\n", "\n")

    def check_room(self, crash: Crash | None) -> None:
        """Raise GraderError if the program may have been refused room that its limits allow. It may hide the error."""
        complained = crash is not None and crash.message.startswith(tuple(f"[Errno {n}]" for n in _NO_ROOM))
        try:
            if not complained and (shutil.disk_usage(self.folder).free or self._signature == self._sign()):
                return
            with tempfile.TemporaryFile(dir=os.path.dirname(self.folder)) as trial:
                trial.write(bytes(max(0, int((self._job.bounds.file_mb - self.written_mb()) * 2**20))))
        except OSError as error:
            if error.errno in _NO_ROOM:
                raise GraderError(_DISK_IS_FULL) from error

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
