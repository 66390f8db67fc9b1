"""Run many copies of a program, one after another, on games that were played before.

It says only where each copy first departs from what the program said then. Copies share this process, so that is a hint
and never a verdict.
"""

from __future__ import annotations

import builtins
import sys

from .endings import message_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, NoReturn

    from .places import Place
    from .program import PreparedProgram

LONGEST_TEXT = 400
# A slip such as `random.seed = x` changes one of these, and would spoil every copy after it.
SHARED_MODULES = ("random", "math", "time")


class Over(BaseException):
    """Unwinds a copy that has shown all that it can."""


class RehearsalServer:
    def __init__(self, program: PreparedProgram) -> None:
        self.program, self.console = program, program.console
        self.ask, self.write_from = self.console.ask, self.console.write_from
        vars(self.console).update(ask=self._answer, write_from=self._hear)
        self.real_print, self.real_input = print, input
        vars(builtins).update(print=self._print, input=self._input)
        self.shared = [(vars(module), dict(vars(module))) for module in map(sys.modules.get, SHARED_MODULES) if module]

    def serve(self) -> NoReturn:
        """The first line holds the scripts. Each later one has a source, or None for the last, and which to play."""
        scripts = self._request()
        while True:
            source, chosen = self._request()
            if source is not None:
                self.program.compile(source.encode())
            reports = [self._play(*scripts[index]) for index in chosen]
            self.write_from("\n".join(reports).encode(), self.console.origin)

    def _request(self) -> Any:
        self.program.limits.credit(self.console.cpu_seconds())
        self.console.facts = {"outcome": (None, None, ())}
        return eval(self.ask(None, "ready"))  # The grader wrote it.

    def _play(self, seed: int, lean: str, turns: list[tuple[str, str, str]], most_lines: int) -> str:
        program, console = self.program, self.console
        self.turns, self.index, self.most_lines, self.count = turns, 0, most_lines, 0
        self.said: list[bytes] = []
        self.lines: set[int] = set()
        self.earlier_lines: set[int] = set()
        self.report = ""
        for names, as_they_were in self.shared:
            names.update(as_they_were)
        program.stand_ins.renew_used_streams()
        console.started, console.buffered, console.typed = False, False, b""
        program.make_module()
        self.globals = vars(program.module)
        program.randomness.begin(seed, lean)
        program.clock.begin(seed)
        sys.settrace(self._entered)
        error = program.run()
        sys.settrace(None)
        if error is None:
            self._end_turn("exited")
        elif not self.report:
            self.said.append(message_of(error).encode(errors="replace"))
            self._end_turn("crashed")
        return self.report

    def _end_turn(self, ending: str) -> None:
        """Report the turn if it is the last of the script, or is not as it was."""
        if self.report:
            return
        text = "" if ending == "limit" else b"".join(self.said).decode(errors="replace").replace("\r\n", "\n")
        is_same = (text, ending) == self.turns[self.index][:2]
        if not is_same or self.index + 1 == len(self.turns):
            shown = "" if is_same else text[:LONGEST_TEXT].encode().hex()
            ran = sum(1 << line for line in self.lines | self.earlier_lines)
            self.report = f"{is_same:d} {self.index} {ending} {len(self.lines)} {self.count} {ran:x} {shown}"

    def _is_plain(self) -> bool:
        """The streams would do nothing but pass text on. Going round them makes a game three times as quick."""
        console, streams = self.console, self.program.stand_ins
        return console.started and not console.buffered and sys.stdout is streams.stdout and sys.stdin is streams.stdin

    def _print(self, *values: object, sep: Any = " ", end: Any = "\n", **options: Any) -> None:
        if options or type(sep) is not str or type(end) is not str or not self._is_plain():
            self.real_print(*values, sep=sep, end=end, **options)
        else:
            self.said.append((sep.join(map(str, values)) + end).encode("utf-8", "backslashreplace"))

    def _input(self, *prompt: object, **options: object) -> str:
        if options or len(prompt) != 1 or self.turns[self.index][2] == "\x04" or not self._is_plain():
            return self.real_input(*prompt, **options)
        self.said.append(str(prompt[0]).encode("utf-8", "backslashreplace"))
        return self._answer(None)[:-1].decode()

    def _hear(self, data: bytes, origin: Place) -> None:
        self.said.append(data)

    def _answer(self, frame: FrameType | None) -> bytes:
        self.console.started = True
        self._end_turn("waiting")
        if self.report:
            raise Over
        line = self.turns[self.index][2]
        self.earlier_lines |= self.lines
        self.index, self.said, self.lines = self.index + 1, [], set()
        return b"" if line == "\x04" else line.encode(errors="replace") + b"\n"

    def _entered(self, frame: FrameType, event: str, argument: object) -> Any:
        # A frame's globals, unlike its code, can be looked at without calling the audit hook.
        return self._stepped if frame.f_globals is self.globals else None

    def _stepped(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            self.lines.add(frame.f_lineno)
            self.count += 1
            if self.count > self.most_lines:
                self._end_turn("limit")
                raise Over
        return self._stepped
