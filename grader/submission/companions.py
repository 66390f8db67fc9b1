"""What belongs with a program that was named on its own, among the files beside it."""

import itertools
import os
import re
from pathlib import Path

from grader.decoding import decode_source
from grader.spec.options import Limits
from grader.submission import lexer, paths
from grader.submission.collect import is_inside, read_file
from grader.submission.model import Unreadable

# Each of these costs a look at the disk, and the folder may be somebody's Downloads.
_MOST_LOOKS = 500
_MOST_PROGRAMS = 50
# A program with fewer words in its strings says too little to be told from another.
_TELLING_WORDS = 10


def companions(program: Path, limits: Limits) -> tuple[list[Path], tuple[str, ...]]:
    """The helper modules, data files and PDFs, and a note if PDFs had to be left."""
    folder = program.parent
    sources = _with_helpers(program, limits)
    names = dict.fromkeys(
        text.replace("\\\\", "/") for source in sources.values() for text in lexer.strings(source) if len(text) < 200
    )
    named = (folder / name for name in map(paths.safe_path, names) if name and not paths.is_clutter(name))
    data = [file for file in itertools.islice(named, _MOST_LOOKS) if _is_own(file, folder) and not _is_code(file)]

    try:
        beside = sorted(folder / name for name in os.listdir(folder) if not paths.is_clutter(name))
    except OSError:
        beside = []
    pdfs = [file for file in beside if file.suffix.lower() == ".pdf" and _is_own(file, folder)]
    others = [file for file in beside if paths.is_python(file.name) and file not in sources and _is_own(file, folder)]
    notes: tuple[str, ...] = ()
    if pdfs and any(_is_rival(other, program, sources[program], limits) for other in others[:_MOST_PROGRAMS]):
        pdfs = [pdf for pdf in pdfs if re.match(rf"{re.escape(program.stem)}[\W_]", pdf.name, re.I)]
        if not pdfs:
            notes = (
                f"The PDFs beside {paths.safe_path(program.name)} were left out, because that folder holds other "
                "programs like it. Put the program and its PDF in a folder of their own.",
            )
    return [file for file in dict.fromkeys([*sources, *data, *pdfs]) if file != program], notes


def _with_helpers(program: Path, limits: Limits) -> dict[Path, str]:
    """The sources of the program and of all that it imports from its folder, directly or not."""
    folder = program.parent
    sources: dict[Path, str] = {}
    waiting = [program]
    while waiting and len(sources) < _MOST_PROGRAMS:
        file = waiting.pop(0)
        if file in sources:
            continue
        sources[file] = _source(file, limits)
        for module in sorted(lexer.imports(sources[file]))[:_MOST_LOOKS]:
            for place in dict.fromkeys([folder, file.parent]):
                for part in module.split(".")[:5]:
                    place /= part
                    waiting += [one for one in (Path(f"{place}.py"), place / "__init__.py") if _is_own(one, folder)]
    return sources


def _source(file: Path, limits: Limits) -> str:
    try:
        return decode_source(read_file(file, limits.source_kb * 1024))
    except Unreadable:
        return ""


def _is_own(file: Path, folder: Path) -> bool:
    return os.path.isfile(file) and is_inside(file, folder)


def _is_code(file: Path) -> bool:
    """Naming a neighbour's program or zip in a string does not make it part of this submission."""
    return paths.is_python(file.name) or file.suffix.lower() == ".zip"


def _is_rival(other: Path, program: Path, source: str, limits: Limits) -> bool:
    """Whether this may be another student's answer to the same task, rather than a draft or unrelated work."""
    if re.match(rf"{re.escape(program.stem)}(?:[ .(]|[-_](?:old|copy|backup|draft|test|final|v\d))", other.name):
        return False
    theirs = _source(other, limits)
    if theirs == source or program.stem in lexer.imports(theirs):
        return False
    own_words = _printed_words(source)
    return len(own_words) < _TELLING_WORDS or len(own_words & _printed_words(theirs)) > len(own_words) / 4


def _printed_words(source: str) -> set[str]:
    texts = (text for text in lexer.strings(source) if "\n" not in text)
    return set(re.findall(r"[^\W\d_]{3,}", " ".join(texts).lower()))
