"""From a file, a folder or a zip to a Submission."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path

from grader.errors import UsageError
from grader.spec.options import Limits
from grader.submission.collect import Collector
from grader.submission.companions import companions
from grader.submission.model import Submission
from grader.submission.paths import safe_path


def read_submission(path: str | os.PathLike[str], limits: Limits, private: Iterable[Path] = ()) -> Submission:
    """Read a folder, a zip, or one program with the files beside it that belong to it.

    A program cannot bring along a `private` file, such as the spec or the reference, by naming it.
    """
    try:
        mode = os.stat(path).st_mode
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise UsageError(f"{path} does not exist. Give the path of a Python file, a folder or a zip.") from error
    except OSError as error:
        raise UsageError(f"{path} cannot be read ({error.strerror}). Check the path and its permissions.") from error
    place = Path(os.path.abspath(path))
    collector = Collector(limits)
    if stat.S_ISDIR(mode):
        collector.add_folder(place)
        return collector.finish(safe_path(place.name) or "submission")
    if not stat.S_ISREG(mode):
        raise UsageError(f"{path} is a pipe or a device. Give the path of a Python file, a folder or a zip.")
    name = safe_path(place.stem) or "submission"
    if place.suffix.lower() == ".zip":
        collector.add_zip(place)
        return collector.finish(name)
    files, notes = companions(place, limits)
    secrets = set(map(os.path.realpath, private))
    if os.path.realpath(place) not in secrets:  # the reference itself needs its helpers
        files = [file for file in files if os.path.realpath(file) not in secrets]
    for file in (place, *files):
        collector.add_file(safe_path(file.relative_to(place.parent).as_posix()), file)
    return collector.finish(name, chosen=safe_path(place.name), notes=notes)
