"""One submission's games, whichever way their processes are started."""

import contextlib
import os
from typing import Protocol

from grader.errors import GraderError
from grader.runner.child.cleanup import remove_folder
from grader.runner.game import Child, ChildGame
from grader.runner.leash import Leash
from grader.runner.marks import MarkReader
from grader.runner.scratch import Scratch
from grader.runner.types import Bounds, Game, Lean
from grader.runner.workspace import game_orders

# For an interpreter to start and import the program's libraries.
START_SECONDS = 60


class Launcher(Protocol):
    """Starts the children of one submission."""

    def protections(self) -> tuple[str, ...]: ...

    def launch(self, orders: bytes, marks: MarkReader) -> Child: ...

    def close(self) -> None: ...


class ScratchSession:
    def __init__(self, launcher: Launcher, scratch: Scratch, orders_file: str, bounds: Bounds) -> None:
        self._launcher = launcher
        self._scratch = scratch
        self._orders_file = orders_file
        self._leash = Leash(bounds)
        self._game: Game | None = None

    @property
    def protections(self) -> tuple[str, ...]:
        return self._launcher.protections()

    def start(self, seed: int, lean: Lean = "none") -> Game:
        if self._game:
            self._game.close()
        self._scratch.restore()
        allowance, marks = self._leash.allowance(), MarkReader()
        try:
            child = self._launcher.launch(game_orders(seed, lean, allowance), marks)
        except OSError as error:
            raise GraderError(f"Could not start the program: {error}") from error
        self._game = ChildGame(child, marks, self._leash, allowance, self._scratch.written_mb)
        return self._game

    def close(self) -> None:
        if self._game:
            self._game.close()
        self._launcher.close()
        remove_folder(self._scratch.folder)
        with contextlib.suppress(OSError):
            os.unlink(self._orders_file)
