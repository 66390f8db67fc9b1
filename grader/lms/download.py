"""Recognise what kind of download this is, and sort its files by student."""

from collections.abc import Sequence
from dataclasses import replace

from grader.errors import UsageError
from grader.lms import gradescope_export, named_files, plain_folder
from grader.lms.container import Source
from grader.lms.model import Download, distinct
from grader.prose import listed
from grader.submission import paths

_MOST_WRAPPERS = 10


def read_download(source: Source, program: str) -> Download:
    """`program` is the file name that the spec requires."""
    download = _read_level(source, "", program, _MOST_WRAPPERS)
    if not download.entries:
        held = f" It holds only {listed(download.strays)}." if download.strays else ""
        raise UsageError(
            f"There are no submissions in {source.root}.{held} "
            "Give an LMS's download, or a folder with a folder, a .py file or a zip for each student."
        )
    entries = sorted(download.entries, key=lambda entry: entry.name)
    names = distinct([entry.name for entry in entries])
    named = (
        entry if entry.name == name else replace(entry, name=name) for entry, name in zip(entries, names, strict=True)
    )
    return replace(download, entries=tuple(named))


def _read_level(source: Source, folder: str, program: str, wrappers: int) -> Download:
    children = source.children(folder)
    if known := gradescope_export.read(source, folder, children) or named_files.read(source, folder, children, program):
        return known
    work = [child for child in children if plain_folder.is_work(child)]
    if len(work) == 1 and work[0].endswith("/") and wrappers:
        inner = _read_level(source, folder + work[0], program, wrappers - 1)
        if _is_a_class(inner, source.children(folder + work[0]), program):
            beside = (folder + child for child in children if child not in work)
            return replace(inner, strays=(*beside, *inner.strays))
    return plain_folder.read(source, folder, children, program)


def _is_a_class(inner: Download, children: Sequence[str], program: str) -> bool:
    """Whether the only folder wraps the students, or is itself the only student."""
    if inner.lms:
        return True
    if any(paths.is_python(child) and paths.likeness(child, program) <= paths.Likeness.RESPELT for child in children):
        # Beside many others, a program of the required name is the TA's solution or the starter code.
        return sum(map(plain_folder.has_program, inner.entries)) > 5
    return sum(map(plain_folder.has_program, inner.entries)) > 1
