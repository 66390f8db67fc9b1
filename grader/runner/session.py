"""One submission's games, whichever way their processes are started."""

import contextlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from grader.errors import GraderError
from grader.runner.adaptive import AdaptiveLimits
from grader.runner.child.cleanup import remove_folder
from grader.runner.game import Child, ChildGame
from grader.runner.marks import MarkReader
from grader.runner.recall import KnownTurn, RecalledGame
from grader.runner.scratch import Scratch
from grader.runner.types import NO_SETUP, Bounds, Lean, Playthrough, Session, Setup
from grader.runner.workspace import EditedFile, game_orders

# For an interpreter to start and import the program's libraries.
START_SECONDS = 60


class Launcher(Protocol):
    """Starts the children of one submission."""

    # False until its first child has said so.
    is_tidy: bool

    def protections(self) -> tuple[str, ...]: ...

    def launch(self, orders: bytes, marks: MarkReader) -> Child: ...

    def close(self) -> None: ...


class ScratchSession:
    def __init__(self, launcher: Launcher, scratch: Scratch, orders_file: str, bounds: Bounds) -> None:
        self._launcher = launcher
        self._scratch = scratch
        self._orders_file = orders_file
        self._bounds = bounds
        self._limits = AdaptiveLimits(bounds)
        self._game: Playthrough | None = None
        # The last game ran only tidy code, which can touch neither files nor the terminal.
        self._was_tidy = False
        self._known: dict[Setup, KnownTurn] = {}

    @property
    def protections(self) -> tuple[str, ...]:
        return self._launcher.protections()

    def start(self, seed: int, lean: Lean = "none", setup: Setup = NO_SETUP) -> Playthrough:
        def start(typed_ahead: Sequence[str] = ()) -> Playthrough:
            return self.start_game(seed, lean, setup, self._limits, None, typed_ahead)

        if setup.calls or not self._launcher.is_tidy:
            return start()
        # A program that has run away is timed turn by turn, so each turn must be seen.
        may_type_ahead = not self._limits.has_runaways
        return RecalledGame(self._known.setdefault(setup, KnownTurn()), start, may_type_ahead)

    def copy(self, source: bytes, *, most_lines: int = 0, watch: int = 0, rehearses: bool = False) -> Session:
        return _Copy(self, AdaptiveLimits(self._bounds), EditedFile(source, most_lines, watch, rehearses))

    def start_game(
        self,
        seed: int,
        lean: Lean,
        setup: Setup,
        limits: AdaptiveLimits,
        edit: EditedFile | None,
        typed_ahead: Sequence[str] = (),
    ) -> Playthrough:
        if self._game:
            self._game.close()
        self._scratch.restore(setup.files, edit.source if edit else None, is_untouched=self._was_tidy)
        self._was_tidy = False
        allowance, marks = limits.allowance(), MarkReader()
        try:
            child = self._launcher.launch(game_orders(seed, lean, allowance, setup, edit, typed_ahead), marks)
        except OSError as error:
            raise GraderError(f"Could not start the program: {error}") from error
        is_tidy = self._was_tidy = self._launcher.is_tidy and not (setup.calls or edit)
        self._game = ChildGame(child, marks, limits, allowance, self._scratch, setup, is_tidy)
        return self._game

    def close(self) -> None:
        if self._game:
            self._game.close()
        self._launcher.close()
        remove_folder(self._scratch.folder)
        with contextlib.suppress(OSError):
            os.unlink(self._orders_file)


@dataclass
class _Copy:
    original: ScratchSession
    limits: AdaptiveLimits
    edit: EditedFile
    game: Playthrough | None = None

    @property
    def protections(self) -> tuple[str, ...]:
        return self.original.protections

    def start(self, seed: int, lean: Lean = "none", setup: Setup = NO_SETUP) -> Playthrough:
        self.game = self.original.start_game(seed, lean, setup, self.limits, self.edit)
        return self.game

    def copy(self, source: bytes, *, most_lines: int = 0, watch: int = 0, rehearses: bool = False) -> Session:
        return self.original.copy(source, most_lines=most_lines, watch=watch, rehearses=rehearses)

    def close(self) -> None:
        if self.game:
            self.game.close()
