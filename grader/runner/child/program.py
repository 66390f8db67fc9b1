"""Prepare a student's program once, then run it as `python main.py` would."""

from __future__ import annotations

import atexit
import builtins
import marshal
import os
import sys
from os import _exit

from . import calling, cycles, imports, streams, tidy, wire
from .call_game import CallGame
from .clock import Clock
from .commands import Commands
from .console import BrokenOff, Console, peak_mb
from .endings import ending_of, message_of, text_of, why_unplayable
from .guard import Guard
from .keys import KeyboardStandIns
from .limits import LimitKeeper, allow_usual_depth
from .paths import Paths
from .places import NOWHERE, Places
from .randomness import Randomness
from .rehearsal import RehearsalServer
from .sandbox import Sandbox
from .tracer import Tracer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, NoReturn

    from .orders import GameOrders, JobOrders
    from .places import Place

# Given back when memory runs out, so that there is room to report it.
RESERVE_BYTES = 4 << 20
# A process that has grown by more than this, or whose game came anywhere near a time limit, plays no other game.
LIGHT_MB, LIGHT_SHARE_OF_CPU = 4, 0.25


def read_orders(path: str) -> Any:
    with open(path, "rb") as file:
        return marshal.loads(file.read())


class PreparedProgram:
    """Making one confines this process for good."""

    def __init__(self, job: JobOrders, modules_at_start: set[str], at_keyboard: bool = False) -> None:
        sys.dont_write_bytecode = True
        self.job = job
        self.sandbox = Sandbox(job)
        folder = self.sandbox.folder
        self.path = os.path.join(folder, *job["main"].split("/"))
        os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), folder))

        self.places = Places(folder)
        self.randomness = Randomness()
        self.randomness.install()
        self.console = Console(self.places, self.randomness, job["output_kb"], job["call"])
        self.clock = Clock(self.randomness, self.console, really_sleep=at_keyboard)
        self.clock.install()
        self.console.on_read = self.clock.threads.settle
        self.commands = Commands(self)
        os.getlogin = lambda: "student"
        self.paths = Paths(folder, self.console.note)
        if sys.platform != "win32":
            self.paths.install()
        self.limits = LimitKeeper(self.console, job)
        if not at_keyboard:
            self.stand_ins = streams.StandIns(self.console)
            self.stand_ins.install()
            self.commands.install()
            self.limits.install()
        self._load(modules_at_start, at_keyboard)
        self.console.mb_at_start = peak_mb()
        self.reserve = bytes(RESERVE_BYTES)
        self.sandbox.limit_resources()
        self.guard = Guard(self.sandbox, self.limits)
        self.protections = self.sandbox.protections + self.guard.protections
        nodes = [] if isinstance(self.code, Exception) else tidy.nodes_if_tidy(self.source, self.own_modules)
        self.is_tidy, self.limits.while_loops = bool(nodes), cycles.while_loops(nodes)
        # The hook slows every turn, and tidy code can do nothing that it watches.
        if not self.is_tidy:
            self.guard.install()

    def _load(self, modules_at_start: set[str], at_keyboard: bool) -> None:
        sources = self.job["sources"]
        own = self.own_modules = imports.beside(self.job["main"], list(sources))
        named = imports.named_in(list(sources.values()))
        if not at_keyboard:
            KeyboardStandIns(self.console).adapt(set(named) - own)
        imports.preload(named, own)
        if not at_keyboard:
            streams.adapt_loaded_modules()
            if "subprocess" in set(named) - own:
                self.commands.adapt_subprocess()
        if "datetime" in named and "datetime" not in own:
            self.clock.adapt_datetime()
        imports.make_way(own, modules_at_start)
        self.compile(sources[self.job["main"]])
        self.our_main = sys.modules["__main__"]
        self.make_module()
        self.home = os.path.dirname(self.path)
        sys.path.insert(0, self.home)

    def compile(self, source: bytes) -> None:
        self.source = source
        self.code: CodeType | Exception
        try:
            self.code = compile(self.source, self.path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError) as error:
            self.code = error

    def make_module(self) -> None:
        self.module = sys.modules["__main__"] = type(sys)("__main__")
        vars(self.module).update(__file__=self.path, __builtins__=builtins, __cached__=None, __annotations__={})

    def begin(self, game: GameOrders) -> None:
        self.sandbox.enter_game(game["memory_mb"])
        self._set_up(game)

    def _set_up(self, game: GameOrders) -> None:
        # With calls or in a copy, other code runs than what was found tidy.
        self.console.is_tidy = self.is_tidy and not (game["calls"] or game["edited"])
        if not self.console.is_tidy:
            self.guard.install()
        self.console.typed_ahead = game["typed_ahead"][::-1]
        os.chdir(self.home)
        sys.argv[:] = [os.path.basename(self.path), *game["args"]]
        if game["edited"]:
            with open(self.path, "rb") as file:
                self.compile(file.read())
        if game["most_lines"]:
            Tracer(self.console, self.path, game["most_lines"], game["watch"]).install()
        self.randomness.begin(game["seed"], game["lean"])
        self.clock.begin(game["seed"])

    def play(self, game: GameOrders, keyboard: int, screen: int, may_stay: bool = False) -> NoReturn:
        """Run one game, with marks, on copies of the standard descriptors. A tidy program may go on to others."""
        console = self.console
        console.attach(keyboard, screen)
        self.begin(game)
        self.limits.begin(game)
        while True:
            console.may_unwind = may_stay = may_stay and console.is_tidy
            if game["rehearses"]:
                RehearsalServer(self).serve()
            error = CallGame(self).answer(game) if game["calls"] else self.run()
            if not (may_stay and error is None and self._may_stay(game)):
                break
            game = self._await_next_game()
        if game["writes"]:
            console.flush_files()
        if os.getpid() != console.pid:  # The program forked, and this is its child.
            console.flush()
            _exit(0)
        if error is None:
            console.finish("exited")
        self.crash(error)

    def crash(self, error: BaseException) -> NoReturn:
        if reason := why_unplayable(error):
            self.console.finish("unplayable", self.place_of(error), "", reason)
        self.console.facts["status"] = 1
        self.console.finish(ending_of(error), self.place_of(error), type(error).__name__, message_of(error))

    def _may_stay(self, game: GameOrders) -> bool:
        console, job = self.console, self.job
        is_restricted = console.limit_passed or game["memory_mb"] != job["memory_mb"]
        is_quick = console.cpu_seconds() < LIGHT_SHARE_OF_CPU * job["cpu_seconds"]
        return not is_restricted and is_quick and peak_mb() <= console.mb_at_start + LIGHT_MB

    def _await_next_game(self) -> GameOrders:
        console = self.console
        self.limits.pause()
        console.end_turn(wire.STAYS)
        game: GameOrders = marshal.loads(console.receive())
        vars(self.module).clear()
        self.make_module()
        self.stand_ins.renew_used_streams()
        console.attach(console.keyboard, console.screen)
        self._set_up(game)
        self.limits.begin(game)
        return game

    def run(self) -> BaseException | None:
        """Run the program to its end, and return the exception that it crashed with."""
        if isinstance(self.code, Exception):
            return self.code
        allow_usual_depth()
        try:
            exec(self.code, vars(self.module))
            function = vars(self.module).get(self.job["call"] or "")
            if callable(function) and not self.console.started:
                self.console.facts["called"] = True
                function()
        except SystemExit as leaving:
            self.console.facts["status"] = calling.exit_status(leaving.code)
            self.print_exit_message(leaving)
        except BrokenOff:
            pass
        except BaseException as error:
            self.reserve = b""
            self.console.flush_streams()
            return error
        threading: Any = sys.modules.get("threading")
        if hasattr(threading, "_shutdown"):
            threading._shutdown()
        atexit._run_exitfuncs()
        self.console.flush_streams()
        return None

    def print_exit_message(self, leaving: SystemExit) -> None:
        if leaving.code is not None and not isinstance(leaving.code, int):
            self.console.flush_streams()
            self.console.write_from(b"", self.places.of_traceback(leaving.__traceback__))
            if not sys.stderr.closed:
                print(text_of(leaving.code), file=sys.stderr)

    def place_of(self, error: BaseException) -> Place:
        place = NOWHERE
        if isinstance(error, SyntaxError) and isinstance(error.filename, str):
            place = self.places.named(error.filename, error.lineno)
        if place is NOWHERE:
            place = self.places.of_traceback(error.__traceback__)
        if place is NOWHERE:  # Our call did not fit the function.
            code = getattr(vars(self.module).get(self.job["call"] or ""), "__code__", None)
            place = self.places.named(code.co_filename, code.co_firstlineno) if code else NOWHERE
        return place
