"""A runner's private folder, and in it each job's scratch folder and orders."""

import itertools
import marshal
import os
import sys
import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from grader.errors import UsageError
from grader.runner.adaptive import Allowance
from grader.runner.child.cleanup import remove_folder
from grader.runner.child.orders import GameOrders, JobOrders
from grader.runner.scratch import Scratch, disk_errors
from grader.runner.types import Job, Lean, Setup

# The newest format that every supported Python reads.
MARSHAL_VERSION = 4
# It holds the built-in references when it is installed from a wheel.
GRADER_PACKAGE = Path(__file__).parents[1]

# A game's orders travel in one message, or on a command line.
MOST_ARGUMENT_BYTES = 4000

_numbers = itertools.count()


class EditedFile(NamedTuple):
    """The arguments of `Session.copy`."""

    source: bytes
    most_lines: int
    watch: int
    rehearses: bool


def unused_root() -> str:
    """A name for a workspace that nobody can guess."""
    with disk_errors():
        return os.path.join(os.path.realpath(tempfile.gettempdir()), f"grader-{os.urandom(8).hex()}")


class Workspace:
    def __init__(self, without: Collection[str], root: str | None = None) -> None:
        self._without = sorted(without)
        self.root = root or unused_root()
        with disk_errors():
            os.mkdir(self.root, 0o700)
            self._uid = None if "user" in without else _spare_uid(self.root)

    def prepare(self, job: Job) -> tuple[Scratch, str]:
        """The job's scratch folder, filled, and the file that holds its orders."""
        scratch = Scratch(os.path.join(self.root, str(next(_numbers))), job, self._uid)
        bounds = job.bounds
        orders = JobOrders(
            folder=scratch.folder,
            sources={name: data for name, data in job.files.items() if name.endswith(".py") or name == job.main},
            main=job.main,
            call=job.call,
            cpu_seconds=bounds.cpu_seconds,
            memory_mb=bounds.memory_mb,
            output_kb=bounds.output_kb,
            processes=bounds.processes,
            file_mb=bounds.file_mb,
            private=[os.path.realpath(path) for path in (GRADER_PACKAGE, *job.private)],
            uid=self._uid,
            without=self._without,
        )
        with disk_errors():
            os.makedirs(self.root, 0o700, exist_ok=True)  # A fork server that ends takes it along.
            if self._uid is not None:
                os.chown(self.root, 0, self._uid)
                os.chmod(self.root, 0o710)
        path = write_orders(scratch.folder + ".orders", orders)
        scratch.restore()
        return scratch, path

    def close(self) -> None:
        remove_folder(self.root)


def write_orders(path: str, orders: object) -> str:
    with disk_errors(), open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(_pack(orders))
    return path


def game_orders(
    seed: int,
    lean: Lean,
    allowance: Allowance,
    setup: Setup,
    edit: EditedFile | None = None,
    typed_ahead: Sequence[str] = (),
) -> bytes:
    kept = [*setup.files, *setup.writes] if setup.calls else []
    if len(_pack((setup.args, kept))) > MOST_ARGUMENT_BYTES:
        raise UsageError(
            f"A game's `args` may take {MOST_ARGUMENT_BYTES:,} bytes, with its files' names. "
            "Give longer text under `files`, in fewer files."
        )
    loops = allowance.loops
    orders = GameOrders(
        seed=seed,
        lean=lean,
        memory_mb=allowance.bounds.memory_mb,
        idle_seconds=allowance.bounds.wall_seconds,
        turn_limit=allowance.turn_cpu_seconds,
        loops=None if loops is None else [(place.file, place.line) for place in loops],
        args=list(setup.args),
        typed_ahead=[line.encode("utf-8", "replace") for line in typed_ahead],
        calls=setup.calls,
        kept=kept,
        writes=bool(setup.writes),
        edited=edit is not None,
        most_lines=edit.most_lines if edit else 0,
        watch=edit.watch if edit else 0,
        rehearses=bool(edit and edit.rehearses),
    )
    return _pack(orders)


def _pack(orders: Any) -> bytes:
    return marshal.dumps(orders, MARSHAL_VERSION)


def _spare_uid(folder: str) -> int | None:
    """When we are root, a user id that no account and no other runner has, so that no process limit is shared."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return None
    pid = os.getpid()
    # A container may map only the first 65,536 ids, or none but root's.
    for uid in (1_900_000_000 + pid * 16 + next(_numbers) % 16, 61_000 + pid % 4000):
        try:
            os.chown(folder, 0, uid)
        except OSError:
            continue
        return uid
    return None
