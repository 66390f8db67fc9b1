"""Gradescope's "Export Submissions": numbered folders, and one YAML file that says whose they are."""

import base64
import re
from collections.abc import Sequence
from typing import Any

from grader.errors import UsageError
from grader.lms.container import Source
from grader.lms.model import Download, Entry, Person
from grader.lms.times import read_lms_time
from grader.submission import paths

_METADATA = "submission_metadata.yml"
_METADATA_BYTES = 500 * 2**20
# Earlier autograder output is nearly all of the file, and none of our business.
_UNWANTED = re.compile(r"^  :(?:results|history):.*\n(?:(?!  :?\w+:|submission_\d+:).*\n)*", re.MULTILINE)


def read(source: Source, folder: str, children: Sequence[str]) -> Download | None:
    if _METADATA not in children:
        return None
    records = _load(source.read(folder + _METADATA, _METADATA_BYTES), f"{folder}{_METADATA} in {source.root}")
    present = set(children)
    entries = []
    for key in sorted({*records, *(child[:-1] for child in children if re.fullmatch(r"submission_\d+/", child))}):
        record = records.get(key, {})
        people = tuple(_person(each) for each in record.get(":submitters") or () if isinstance(each, dict))
        own = f"{folder}{key}/" if f"{key}/" in present else ""
        files = {name: own + name for name in source.files_under(own)} if own else {}
        if key in present:
            files = {str(record.get(":original_filename") or key): folder + key}
        present -= {key, f"{key}/"}
        # Not the folder's name, which changes with each attempt: overrides must outlast that.
        name = " + ".join("_".join(filter(None, (person.name, person.id))) for person in people)
        time = read_lms_time(str(record.get(":created_at", "")))
        entries.append(Entry(paths.safe_path(name.replace("/", "_")) or key, people, files, own, time))
    strays = [folder + child for child in sorted(present - {_METADATA})]
    return Download("Gradescope", tuple(entries), tuple(strays))


def _person(submitter: dict[str, Any]) -> Person:
    name, number, email = (str(submitter.get(key) or "").strip() for key in (":name", ":sid", ":email"))
    keys = tuple(key for key in (number, email) if key not in ("", "null", "~"))
    return Person(name, keys[0] if keys else "", keys=keys)


def _load(data: bytes, where: str) -> dict[str, dict[str, Any]]:
    import yaml

    # The base loader leaves every value as text, so an id keeps its leading zeros.
    loader: Any = type("Loader", (getattr(yaml, "CBaseLoader", yaml.BaseLoader),), {})
    loader.add_constructor("!binary", lambda _, node: base64.b64decode(node.value).decode("utf-8", "replace"))
    whole = re.sub(r"^(?:\.\.\.|---) *\n", "", data.decode("utf-8-sig", "replace").replace("\r\n", "\n"), flags=re.M)
    for text in (_UNWANTED.sub("", whole), whole):
        try:
            records = yaml.load(text, loader)
        except (yaml.YAMLError, ValueError):
            continue
        if isinstance(records, dict):
            return {key: record for key, record in records.items() if isinstance(record, dict)}
    raise UsageError(f"{where} is damaged, so the submissions have no names. Export them from Gradescope again.")
