"""Runs the reference in this process, with its typing, printing, files and randomness supplied."""

import ast
import builtins
import io
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePath
from types import CodeType, FrameType, ModuleType
from typing import Any, Protocol

from grader.decoding import decode_text
from grader.dialogue.chance import Chance, Unsupported, possible_values
from grader.errors import SpecError
from grader.spec.model import Spec

END_OF_INPUT = "\x04"
_MAX_LOOPS_IN_A_TURN = 2_000_000


class Halt(BaseException):
    """The search has seen enough of this run."""


class Director(Protocol):
    """Decides what happens in a run, once it is past the steps that are already known."""

    def choose(self, options: Sequence[Any], is_retry: bool, printed: str, whole_draw: int | None) -> int: ...

    def stop(self, printed: str, waits: bool, secrets: Sequence[Any]) -> str: ...


class ReferenceProgram:
    """The instructor's solution, compiled once."""

    def __init__(self, spec: Spec) -> None:
        assert spec.solution is not None
        self.spec, self.solution = spec, spec.solution
        self._code: dict[str, CodeType] = {}

    def code(self, name: str) -> CodeType:
        """The reference itself, or a helper module beside it."""
        if name not in self._code:
            source = self.solution.source if name == self.solution.name else decode_text(self.solution.files[name])
            tree = _Instrument(self.spec.readings).visit(ast.parse(source, name))
            self._code[name] = compile(ast.fix_missing_locations(tree), name, "exec")
        return self._code[name]

    def run(self, known: Sequence[int | str], decided: Mapping[int, int], director: Director) -> None:
        """Repeat the `known` choices and inputs and the `decided` draws, then go on as `director` says."""
        run = _Run(self, iter(known), decided, director)
        try:
            run.play()
        except Halt:
            pass
        except (Exception, Unsupported) as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in self._code]
            where = f"{frames[-1].filename}:{frames[-1].lineno}" if frames else self.solution.name
            typed = ", ".join(repr(line) for line in run.typed[-10:]) or "nothing"
            if isinstance(error, Unsupported):
                raise SpecError(f"{where}: the reference cannot be followed: {error}.") from None
            raise SpecError(
                f"{where}: the reference crashed after we typed {typed} ({type(error).__name__}: {error}). "
                "Fix the reference, or what the scenario types."
            ) from None


class _Instrument(ast.NodeTransformer):
    """Makes each reading a choice, and lets us stop a loop."""

    def __init__(self, readings: Mapping[str, Any]) -> None:
        self.readings = readings

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id in self.readings and isinstance(node.ctx, ast.Load):
            return ast.copy_location(ast.Call(ast.Name("__reading__", ast.Load()), [ast.Constant(node.id)], []), node)
        return node

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(ast.Call(ast.Name("__loop__", ast.Load()), [], [])), node))
        return node


class _Overridden:
    """A real module with a few of its names replaced."""

    def __init__(self, module: ModuleType, **names: Any) -> None:
        self.__dict__.update(names, _module=module)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._module, name)


class _Terminal(io.TextIOBase):
    def __init__(self, run: "_Run") -> None:
        self._run = run

    def write(self, text: str) -> int:
        self._run.printed.append(text)
        return len(text)

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        try:
            return self._run.input() + "\n"
        except EOFError:
            return ""

    def read(self, size: int | None = -1) -> str:
        return "".join(self)

    def reconfigure(self, **_: Any) -> None:
        """Text is never encoded here."""


class _SavedFile(io.StringIO):
    def __init__(self, text: str, save: Callable[[bytes], None]) -> None:
        super().__init__(text)
        self.seek(0, io.SEEK_END)
        self._save = save

    def write(self, text: str) -> int:
        count = super().write(text)
        self._save(self.getvalue().encode())
        return count


def _do_nothing(*_: Any) -> int:
    return 0


class _Run:
    def __init__(
        self, program: ReferenceProgram, known: Iterator[Any], decided: Mapping[int, int], director: Director
    ) -> None:
        self.program, self.known, self.director = program, known, director
        self.chance = Chance(self.choose, self.note_draw, decided)
        self.printed: list[str] = []
        self.typed: list[str] = []
        self.files = dict(program.solution.files)
        self.readings: dict[str, Any] = {}
        self.modules: dict[str, Any] = {}
        self.loops, self.loops_at_draw, self.is_retry, self.halted = 0, -1, False, False
        self.builtins = builtins.__dict__.copy()
        self.builtins.update(
            input=self.input,
            print=self.print,
            open=self.open,
            exit=sys.exit,
            quit=sys.exit,
            __import__=self.import_module,
            __reading__=self.reading,
            __loop__=self.loop,
        )

    def play(self) -> None:
        names: dict[str, Any] = {"__name__": "__main__", "__file__": "reference.py", "__builtins__": self.builtins}
        try:
            exec(self.program.code(self.program.solution.name), names)
            call = self.program.spec.program.call
            if call in names and not self.typed and not self._was_called(call):
                names[call]()
        except SystemExit as leaving:
            if isinstance(leaving.code, str):
                self.print(leaving.code)
        if not self.halted:
            self.director.stop("".join(self.printed), False, ())

    def _was_called(self, function: str) -> bool:
        return bool(self.printed) and self.program.solution.source.count(f"{function}(") > 1

    def _ask(self, question: Callable[..., Any], *arguments: Any) -> Any:
        # Once halted, stay halted: the reference may catch everything.
        if self.halted:
            raise Halt
        self.halted = True
        answer = question(*arguments)
        self.halted = False
        return answer

    def choose(self, options: Sequence[Any], whole_draw: int | None = None) -> int:
        if len(options) == 1:
            return 0
        index: int | None = next(self.known, None)
        is_retry, self.is_retry = self.is_retry, False
        return (
            int(self._ask(self.director.choose, options, is_retry, "".join(self.printed), whole_draw))
            if index is None
            else index
        )

    def note_draw(self) -> None:
        self.is_retry |= 0 <= self.loops_at_draw < self.loops
        self.loops_at_draw = self.loops

    def reading(self, name: str) -> Any:
        if name not in self.readings:
            options = self.program.spec.readings[name]
            self.readings[name] = options[self.choose(options)]
        return self.readings[name]

    def loop(self) -> None:
        self.loops += 1
        if self.halted:
            raise Halt
        if self.loops > _MAX_LOOPS_IN_A_TURN:
            raise Unsupported("it loops without reading input or ending")

    def print(self, *values: Any, sep: str | None = " ", end: str | None = "\n", file: Any = None, **_: Any) -> None:
        text = (" " if sep is None else sep).join(map(str, values)) + ("\n" if end is None else end)
        (self.printed.append if file is None else file.write)(text)

    def input(self, prompt: Any = "") -> str:
        # Before the next step is taken: showing a drawn number may itself be a choice.
        self.printed.append(str(prompt))
        line: str | None = next(self.known, None)
        if line is None:
            line = self._ask(self.director.stop, "".join(self.printed), True, self._secrets())
        self.printed.clear()
        self.typed.append(line)
        self.loops, self.loops_at_draw, self.is_retry = 0, -1, False
        if line == END_OF_INPUT:
            raise EOFError("EOF when reading a line")
        return line

    def _secrets(self) -> Sequence[Any]:
        name = self.program.spec.secret
        frame: FrameType | None = sys._getframe() if name else None
        while frame is not None and name:
            if frame.f_builtins is self.builtins and name in frame.f_locals:
                return possible_values(frame.f_locals[name])
            frame = frame.f_back
        return ()

    def open(self, path: Any, mode: str = "r", *_: Any, **__: Any) -> io.IOBase:
        name = PurePath(path).as_posix()
        name = name if name in self.files else PurePath(path).name
        if mode[0] == "r":
            if name not in self.files:
                raise FileNotFoundError(2, "No such file beside the reference", str(path))
            return io.BytesIO(self.files[name]) if "b" in mode else io.StringIO(decode_text(self.files[name]))
        self.files[name] = self.files.get(name, b"") if mode[0] == "a" else b""
        return _SavedFile(decode_text(self.files[name]), partial(self.files.__setitem__, name))

    def import_module(self, name: str, *more: Any) -> Any:
        if name not in self.modules:
            self.modules[name] = self._supplied(name)
        return self.modules[name] or builtins.__import__(name, *more)

    def _supplied(self, name: str) -> Any:
        if name in ("random", "secrets"):
            return self.chance
        if f"{name}.py" in self.files:
            module = self.modules[name] = ModuleType(name)
            module.__dict__.update(__builtins__=self.builtins, __file__=f"{name}.py")
            exec(self.program.code(f"{name}.py"), module.__dict__)
            return module
        if name == "sys":
            terminal = _Terminal(self)
            return _Overridden(sys, stdin=terminal, stdout=terminal, stderr=terminal, argv=["reference.py"])
        replaced: dict[str, dict[str, Any]] = {
            "time": {"sleep": _do_nothing},
            "os": {"system": _do_nothing, "_exit": sys.exit},
            "getpass": {"getpass": self.input},
        }
        return _Overridden(builtins.__import__(name), **replaced[name]) if name in replaced else None
