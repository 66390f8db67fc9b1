"""From a file's bytes, as any editor or spreadsheet saved them, to text."""

import codecs
import re
from contextlib import suppress

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Python obeys a comment such as "# coding: latin-1" on either of the first two lines.
_COOKIE = re.compile(r"^[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)", re.ASCII)
# Bytes that are no UTF-8 are taken one by one as Windows-1252, so a file that mixes the two is read rightly too.
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}
# Files that say Latin-1 nearly always mean Windows-1252, which has its curly quotes among Latin-1's unused codes.
_UNUSED_CODES = {byte: _STRAY_BYTES[0xDC00 + byte] for byte in range(0x80, 0xA0)}
_SAMPLE = 2000


def decode_text(data: bytes) -> str:
    """Text with LF line ends."""
    return _with_line_feeds(characters(data))


def decode_source(data: bytes) -> str:
    """Text with LF line ends that keeps its line numbers, and that Python can compile once it is saved as UTF-8."""
    text = _with_line_feeds(characters(data, _declared_encoding(data)))
    text = text.replace("\0", "").replace("\x1a", "").lstrip("\ufeff").replace("\n\ufeff", "\n")
    lines = text.split("\n", 2)
    for number, line in enumerate(lines[:2]):
        if cookie := _COOKIE.match(line):
            lines[number] = line[: cookie.start(1)] + "utf-8" + line[cookie.end(1) :]
    return "\n".join(lines)


def characters(data: bytes, declared: str = "") -> str:
    """The text as it stands, less its byte order mark."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    sample = data[:_SAMPLE].rstrip(b"\0")
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    # In UTF-16 every other byte of mostly Latin text is zero.
    if abs(even - odd) > len(sample) / 5:
        return data.decode("utf-16-le" if odd > even else "utf-16-be", "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    # Before the declared encoding, which editors leave as it is when they change the real one.
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    with suppress(LookupError, ValueError):
        if declared and "# é".encode(declared, "replace").startswith(b"# "):
            return data.decode(declared).translate(_UNUSED_CODES).encode().decode()
    return data.decode("utf-8", "surrogateescape").translate(_STRAY_BYTES)


def _declared_encoding(source: bytes) -> str:
    cookies = (_COOKIE.match(line.decode("latin-1")) for line in source[:_SAMPLE].splitlines()[:2])
    return next((cookie[1] for cookie in cookies if cookie), "")


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
