"""The marks that a child puts among its output.

    at     file, line                                                        what follows was printed from there
    turn   ending, file, line, drew, CPU ms, peak MB, crash, message         the turn is over
    facts  text                                                              part of a dict about the turn, as Python
    note   text                                                              something was forgiven
    lent   reason                                                            it may now read where we cannot see
    ready  is tidy, protections                                              a fresh interpreter starts the game

Typed lines travel the other way in hexadecimal, so that no terminal can cut or interpret them.
"""

from __future__ import annotations

# 0xFF and 0xFE never occur in UTF-8, so neither a field nor ordinary output holds them.
START = b"\xffgr"
END = b"\xfe"
SEPARATOR = "\x1f"
LONGEST_MARK = 8192
LONGEST_NOTE = 500
MOST_NOTES = 5
END_OF_INPUT = b"\x04"
# Typed to a tidy program when the grader has seen enough of a game. No text holds this byte.
BREAK_OFF = b"\xff"

# Of a runaway's last turn only the start is kept, since how far it got differs from run to run.
KEPT_CHARACTERS = 1500
# By the time its CPU is up, a loop that has grown by this much is on its way to the memory limit.
HOARD_MB = 32
# The ending of a turn that was cut short by the turn limit; the grader knows which limit it stands for.
TURN_LIMIT = "turn limit"
# The ending of a tidy program's game, when its process stays to read the next game's orders as a typed line.
STAYS = "stays"


def _mark(fields: str) -> bytes:
    return START + fields.encode("utf-8", "replace") + END


def at(place: tuple[str, int]) -> bytes:
    return _mark(f"at\x1f{place[0]}\x1f{place[1]}")


def turn(ending: str, place: tuple[str, int], drew: bool, cpu_ms: int, peak_mb: int, crash: str, message: str) -> bytes:
    file, line = place
    return _mark(f"turn\x1f{ending}\x1f{file}\x1f{line}\x1f{drew}\x1f{cpu_ms}\x1f{peak_mb}\x1f{crash}\x1f{message}")


def facts(known: dict[str, object]) -> bytes:
    text, size = ascii(known), LONGEST_MARK - len("facts\x1f")
    return b"".join(_mark(f"facts\x1f{text[start : start + size]}") for start in range(0, len(text), size))


def note(text: str) -> bytes:
    return _mark(f"note\x1f{text[:LONGEST_NOTE]}")


def lent(reason: str) -> bytes:
    return _mark(f"lent\x1f{reason}")


def typed(line: bytes) -> bytes:
    return line.hex().encode() + b"\n"


def ready(is_tidy: bool, protections: list[str]) -> bytes:
    return _mark(SEPARATOR.join(["ready", str(is_tidy), ",".join(protections)]))
