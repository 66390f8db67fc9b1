"""What the grader tells a child. Plain data, sent by `marshal`; the child imports this only for type checking."""

from typing import TypedDict


class JobOrders(TypedDict):
    folder: str
    # The Python files as handed in. The folder may hold an edited copy by the time that a process starts.
    sources: dict[str, bytes]
    main: str
    call: str | None
    cpu_seconds: float
    memory_mb: int
    output_kb: int
    processes: int
    file_mb: int
    private: list[str]
    # The user to become, when the grader is root.
    uid: int | None
    # Protections that a test has switched off.
    without: list[str]


class GameOrders(TypedDict):
    seed: int
    lean: str
    memory_mb: int
    idle_seconds: float
    # CPU seconds between two reads, for a program that has run away before; otherwise 0.
    turn_limit: float
    # The loops, as (file, line), in which the turn limit holds. None: it holds everywhere.
    loops: list[tuple[str, int]] | None
    args: list[str]
    # Answers to its first reads. The grader knows those turns already, so they are not sent.
    typed_ahead: list[bytes]
    calls: bool
    # With `calls`: the files that importing the program must not change.
    kept: list[str]
    # Some of its files will be read back.
    writes: bool
    # The main file is an edited copy.
    edited: bool
    # For tracing, as in `Session.copy`.
    most_lines: int
    watch: int
    rehearses: bool
