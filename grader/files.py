"""Writing a file so that it is either whole or as it was."""

import contextlib
import errno
import os
import stat
from pathlib import Path

from grader.errors import UsageError

_CURES = {
    errno.ENOSPC: "the disk is full. Free some space and run the command again",
    errno.EDQUOT: "the disk is full (your quota is used up). Free some space and run the command again",
    errno.EISDIR: "it is a folder. Give the name of a file",
    errno.ENOTDIR: "a part of that path is a file, not a folder. Choose another place",
    errno.EACCES: "permission was denied. Close any program that has it open, or choose another place",
}
_CURES[errno.EEXIST] = _CURES[errno.ENOTDIR]


def write_atomically(path: str | os.PathLike[str], data: bytes | str) -> None:
    """Write text as UTF-8 with its line ends unchanged, making any missing folders."""
    content = data.encode("utf-8", "replace") if isinstance(data, str) else data
    target = Path(path)
    try:
        if target.is_dir():
            raise OSError(errno.EISDIR, "Is a directory")
        if target.exists() and not target.is_file():
            # A pipe or a device, such as /dev/stdout, must be written to and never replaced.
            target.write_bytes(content)
        else:
            _replace(target, content)
    except OSError as error:
        cure = _CURES.get(error.errno or 0, f"{error.strerror or error}. Choose another place")
        raise UsageError(f"Cannot write {target}: {cure}.") from error


def _replace(target: Path, content: bytes) -> None:
    if target.is_symlink():
        target = Path(os.path.realpath(target))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".grader-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            # A gradebook that its owner made private stays private.
            with contextlib.suppress(OSError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode) | stat.S_IWUSR)
            stream.write(content)
        os.replace(draft, target)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise
