"""CSV files as spreadsheets save them, and as they open them."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.decoding import characters
from grader.errors import UsageError

# A gradebook of 5,000 students and 200 columns is about 6 MB.
MAX_MB = 50
# How far down a header may stand, below titles and empty rows.
HEADER_WITHIN = 20


@dataclass(frozen=True)
class Row:
    line: int
    # As many as the header has, unless the row really holds more.
    cells: tuple[str, ...]

    def __getitem__(self, column: int | None) -> str:
        return "" if column is None else self.cells[column].strip()


@dataclass(frozen=True)
class Sheet:
    path: Path
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    separator: str
    # The file was UTF-8 with no byte order mark.
    plain: bool

    def column(self, *names: str) -> int | None:
        """The position of the first of these columns that the sheet has."""
        headings = [heading(cell) for cell in self.header]
        return next((headings.index(heading(name)) for name in names if heading(name) in headings), None)

    def number(self, text: str) -> float:
        """A number with a decimal point or comma. Raises ValueError, with the cure, if it is none or could be two."""
        digits = "".join(unicodedata.normalize("NFKC", text).split()).replace("−", "-")
        thousands = "[.,]" if self.separator == ";" else ","
        if re.fullmatch(rf"[+-]?[1-9]\d?\d?{thousands}\d\d\d", digits):
            raise ValueError(f'"{text}" could be in the thousands or have decimals: write it with one or two decimals')
        if re.fullmatch(r"[+-]?\d{1,3}((,\d{3})+\.|(\.\d{3})+,)\d+", digits):
            digits = re.sub(r"[.,](?=.*[.,])", "", digits)
        if not re.fullmatch(r"[+-]?(\d{1,9}([.,]\d*)?|[.,]\d+)([eE][+-]?0?\d)?", digits):
            raise ValueError(f'"{text}" is not a number: write one such as 7 or 7.5')
        return float(digits.replace(",", "."))


def heading(cell: str) -> str:
    """A column's name without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", cell).casefold())


def read_sheet(path: Path, is_header: Callable[[Sequence[str]], bool], wanted: str) -> Sheet:
    """Read the table that starts at the first row which `is_header` accepts. `wanted` describes that row."""
    text, plain = _decode(path)
    if not text.strip(",; \t\r\n"):
        return Sheet(path, (), (), ",", plain)
    tables = []
    for separator in ",;\t|":
        rows = _rows(text, separator) if separator in text or separator == "," else []
        start = next((n for n, row in enumerate(rows[:HEADER_WITHIN]) if is_header(row.cells)), None)
        if start is not None:
            tables.append((separator, rows[start:]))
    if not tables:
        raise UsageError(f"{path} has no header row that the grader knows. {wanted}")
    separator, (header, *body) = max(tables, key=lambda table: len(table[1][0].cells))
    # An unclosed quote swallows every later row, which would lose them silently.
    if _rows(text + "\nend", separator)[-1].cells != ("end",):
        line = (body or [header])[-1].line
        raise UsageError(f"{path}, line {line}: a quotation mark is opened and never closed. Close it.")
    padded = tuple(Row(row.line, row.cells + ("",) * (len(header.cells) - len(row.cells))) for row in body)
    return Sheet(path, header.cells, padded, separator, plain)


def _decode(path: Path) -> tuple[str, bool]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MB * 2**20 + 1)
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}. Check the name, and close it elsewhere.") from None
    if len(data) > MAX_MB * 2**20:
        raise UsageError(f"{path} is larger than {MAX_MB} MB. Export only the columns that are needed.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise UsageError(f'{path} is a workbook, not a CSV file. In the spreadsheet, save it as "CSV UTF-8".')
    text = characters(data)
    return text, text.encode() == data


def _rows(text: str, separator: str) -> list[Row]:
    """The rows that hold anything, without their trailing empty cells."""
    lines = io.StringIO(re.sub("[\0\x1a\ufeff]", "", text), newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=_padded(text, separator))
    rows, line = [], 1
    # Moodle's worksheet holds each student's whole online text in one cell.
    csv.field_size_limit(MAX_MB * 2**20)
    for cells in reader:
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            rows.append(Row(line, tuple(cells)))
        line = reader.line_num + 1
    return rows


def _padded(text: str, separator: str) -> bool:
    """Whether spaces stand before quoted cells. Otherwise they are kept: Canvas indents its Points Possible."""
    return bool(re.search(rf'(?:^|{re.escape(separator)}) +"[^"]', text, re.MULTILINE))


def write_rows(rows: Iterable[Sequence[str]], *, bom: bool) -> bytes:
    """Excel takes a CSV file for UTF-8 only when it starts with a byte order mark."""
    return ("\ufeff" * bom + "".join(",".join(map(_quoted, row)) + "\r\n" for row in rows)).encode("utf-8", "replace")


def _quoted(cell: str) -> str:
    # Also for ; and tab, which the csv module leaves bare although some spreadsheets start a new cell there.
    return '"' + cell.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', cell) else cell


def formula_safe(text: str) -> str:
    """Text that no spreadsheet runs as a formula, whichever separator it splits at."""
    visible = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
    return re.sub(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])', r"\1'", visible)


def figure(number: float | None) -> str:
    return "" if number is None else f"{number + 0:.2f}".rstrip("0").rstrip(".")
