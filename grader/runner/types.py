"""What a runner is given, and what it reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from grader.runner.outcome import Outcome

Lean = Literal["none", "low", "high"]

# Every name that Session.protections can hold, and what it means.
PROTECTIONS = {
    "landlock": "the kernel lets programs read only Python and the system, and write only their own folder",
    "landlock-signals": "the kernel keeps programs' signals inside their sandbox",
    "seccomp": "the kernel refuses the network and access to other processes",
    "user": "programs run as an unprivileged user of their own",
    "subreaper": "processes that a program leaves behind are ended with its game",
    "rlimits": "the kernel bounds what programs use",
    "job-object": "Windows bounds memory and processes, and ends them with their game",
    "audit": "Python itself refuses other files, the network and signals; this stops accidents, not attacks",
}


@dataclass(frozen=True)
class Bounds:
    """What one game may use."""

    cpu_seconds: float = 1.0
    wall_seconds: float = 4.0
    memory_mb: int = 512
    output_kb: int = 1000
    processes: int = 16
    file_mb: int = 10


@dataclass(frozen=True)
class Job:
    """A program to run, game after game."""

    # The scratch folder's contents by relative POSIX path. Python files are UTF-8 with LF line ends.
    files: Mapping[str, bytes]
    main: str
    # A function to call once, when the file defines it but does not start the game.
    call: str | None = None
    bounds: Bounds = Bounds()
    # Files and folders that the program must not read, even where they lie among the installed packages.
    private: tuple[Path, ...] = ()


class Texts(dict[str, str | None]):
    """Files' texts by name, which leave a turn hashable."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


@dataclass(frozen=True)
class Setup:
    """What one game has besides the job. Files are named by relative POSIX path, from the program's folder."""

    args: tuple[str, ...] = ()
    # Put beside the program for this game only.
    files: Mapping[str, str] = field(default_factory=dict)
    # The files to read back.
    writes: tuple[str, ...] = ()
    # Import the program instead of running it, and then take lines of Python.
    calls: bool = False

    def __hash__(self) -> int:
        return hash((self.args, frozenset(self.files.items()), self.writes, self.calls))


NO_SETUP = Setup()


class Ending(Enum):
    """Why a turn is over."""

    WAITING = "waiting"
    # With `calls`: it waits for a line of Python.
    READY = "ready"
    EXITED = "exited"
    CRASHED = "crashed"
    CPU = "cpu"
    WALL = "wall"
    MEMORY = "memory"
    OUTPUT = "output"
    PROCESSES = "processes"
    FILE_SIZE = "file size"
    # Through no fault of the program's, the grader cannot play it. A person must.
    UNPLAYABLE = "unplayable"

    __hash__ = object.__hash__  # An enum's own is written in Python, and each turn looks its ending up.


# The endings of a turn in which the program had to be stopped.
LIMIT_ENDINGS = frozenset((Ending.CPU, Ending.WALL, Ending.MEMORY, Ending.OUTPUT, Ending.PROCESSES, Ending.FILE_SIZE))


class Crash(NamedTuple):
    """An exception that ended the program, a syntax error among them; or the signal that killed it."""

    kind: str
    message: str


class Place(NamedTuple):
    """A line of one of the student's files."""

    file: str
    line: int


class Turn(NamedTuple):
    """All that the program printed up to its next read, or its end."""

    # As printed, with LF line ends: colours and other escapes stay, our marks and the echo do not.
    text: str
    ending: Ending
    # (offset into text, place): what follows each offset was printed from that place.
    origins: tuple[tuple[int, Place], ...] = ()
    # Where it waits, crashed or was stopped.
    place: Place | None = None
    crash: Crash | None = None
    # It has drawn random numbers in this game so far.
    drew: bool = False
    # When UNPLAYABLE: why, as a sentence about the program.
    reason: str = ""
    # Sentences for the student, on what has been forgiven in this game so far.
    notes: tuple[str, ...] = ()
    # The runner has called the job's function in this game, because the file did not.
    called: bool = False
    # The exit status, from 0 to 255. None until the program ends, and when a limit or a signal ended it.
    status: int | None = None
    # Unless it is WAITING: the text of each of the setup's `writes`, or None where there is no such ordinary file.
    written: Mapping[str, str | None] = Texts()
    # When READY: what the last line came to. After the import, the exception that was passed over, if any.
    outcome: Outcome | None = None
    # In a copy with `most_lines`: the lines of the main file that ran in this turn, and how many runs of a line.
    lines: frozenset[int] = frozenset()
    line_count: int = 0
    # With `watch` too: the names and values each time that that line was about to run.
    variables: tuple[tuple[tuple[str, str], ...], ...] = ()


class Playthrough(Protocol):
    """One run of the program."""

    @property
    def seconds(self) -> float:
        """The time that it has spent computing or blocked. Waiting for input or for a processor does not count."""

    def read(self) -> Turn:
        """Wait for the next turn."""

    def type(self, line: str) -> None:
        """Answer a WAITING turn, or give a READY one its line of Python. Ctrl-D there ends the program."""

    def close(self) -> None:
        """End the run, whatever its state. Nothing outlives it."""


class Session(Protocol):
    """One submission in its scratch folder. Games run one at a time."""

    @property
    def protections(self) -> tuple[str, ...]:
        """The names of the protections that are really in force."""

    def start(self, seed: int, lean: Lean = "none", setup: Setup = NO_SETUP) -> Playthrough: ...

    def copy(self, source: bytes, *, most_lines: int = 0, watch: int = 0, rehearses: bool = False) -> "Session":
        """A cheap session that plays `source` in place of the main file. It shares this one's folder and processes.

        With `most_lines` its lines are traced, and a turn that runs more ends with CPU. `watch` is a line's number.
        With `rehearses`, a game talks as `child/rehearsal.py` does.
        """

    def close(self) -> None: ...


class Runner(Protocol):
    """Serves one submission after another."""

    def open(self, job: Job) -> Session: ...

    def close(self) -> None: ...
