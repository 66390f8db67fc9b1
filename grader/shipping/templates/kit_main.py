"""Starts the students' kit. An older Python must be able to read this file, to say that it is too old."""

import os
import shutil
import sys
import tempfile
import zipfile

TOO_OLD = "This check needs Python 3.10 or later. Install it from python.org, then run: python3 check.pyz"


def unpack(archive):  # type: (zipfile.ZipFile) -> str
    """Into the user's cache, once for each build: the grader starts other processes, which need real files."""
    cache = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    parent = os.path.join(cache, "console-grader")
    home = os.path.join(parent, archive.read("build").decode())
    if all(os.path.exists(os.path.join(home, name)) for name in archive.namelist()):
        return home
    try:
        os.makedirs(parent, exist_ok=True)
        draft = tempfile.mkdtemp(dir=parent)
    except OSError:
        import atexit

        home = tempfile.mkdtemp()
        atexit.register(shutil.rmtree, home, True)
        archive.extractall(home)
        return home
    try:
        archive.extractall(draft)
        # What is there is incomplete, unless another run has just finished it.
        if not all(os.path.exists(os.path.join(home, name)) for name in archive.namelist()):
            shutil.rmtree(home, ignore_errors=True)
            os.rename(draft, home)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return home


def main():  # type: () -> None
    if sys.version_info[:2] < (3, 10):  # noqa: UP036
        sys.exit(TOO_OLD)
    kit = os.path.dirname(os.path.abspath(__file__))
    try:
        with zipfile.ZipFile(kit) as archive:
            home = unpack(archive)
    except (OSError, zipfile.BadZipFile) as error:
        sys.stderr.write("The check cannot unpack itself: " + str(error) + ". Free some space, or download it again.\n")
        sys.exit(3)
    sys.path[0] = os.path.join(home, "lib")
    from grader.cli.self_check import main as self_check

    self_check(os.path.join(home, "spec", "spec.yaml"))


if __name__ == "__main__":
    main()
