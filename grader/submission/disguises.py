"""Files that are named like Python, but are something else."""

import codecs
import re

from grader.decoding import characters

_SAMPLE = 2000
_PLAIN_TEXT = "Open your program in your Python editor, save it from there, and hand in that file."
_DISGUISES = (
    (rb"%PDF-", "a PDF", _PLAIN_TEXT),
    (rb"(?s)PK\x03\x04.*(?:\[Content_Types\]\.xml|word/|_rels/)|\xd0\xcf\x11\xe0", "a Word document", _PLAIN_TEXT),
    (rb"PK\x03\x04", "a zip file or a word processor's document", _PLAIN_TEXT),
    (rb"\{\\rtf", "a rich text (RTF) document", _PLAIN_TEXT),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "a picture", _PLAIN_TEXT),
    (rb"(?i)\s*<(?:!doctype html|html)", "a web page", _PLAIN_TEXT),
    (
        # Git may have put a conflict marker above it.
        rb'(?:<{7}.*\n)?\s*\{\s*"(?:cells|nbformat|metadata)',
        "a damaged or very old Jupyter notebook",
        "Save it again, or export it as a Python script, and hand in that file.",
    ),
)


def why_not_python(data: bytes) -> str:
    """What the file is instead, and the cure, to follow its name. Empty when it may be Python."""
    start = data[:_SAMPLE].removeprefix(codecs.BOM_UTF8)
    for signature, kind, cure in _DISGUISES:
        if re.match(signature, start):
            return f"is {kind}, not a Python program. {cure}"
    text = characters(data).replace("\0", "").strip("\ufeff\x1a \t\r\n")[:_SAMPLE]
    if not text:
        return "is empty. Save your work in your editor, then hand the file in again."
    if len(re.findall("[\x01-\x08\x0e-\x19\x1c-\x1f]", text)) > len(text) / 20:
        return f"is not a text file. {_PLAIN_TEXT}"
    return ""
