"""The grader's side of the reference's process."""

import contextlib
import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import PurePath
from typing import Any

from grader.errors import GraderError, SpecError
from grader.replay.steps import Choice, Refusal, Solution, Stop, unpacked
from grader.spec.model import Spec

_START = "import sys; sys.path[:] = sys.argv[1:]; from grader.replay.server import serve; serve()"
_ROOT = os.path.abspath(PurePath(__file__).parents[2])


class ReferenceProcess:
    """It rests at its last step, so that going on from there costs no replay."""

    def __init__(self, spec: Spec) -> None:
        assert spec.solution is not None
        files = {**spec.solution.files, PurePath(spec.solution.name).name: spec.solution.source.encode()}
        self._solution = Solution(spec.solution.name, files, spec.program.call, spec.readings, spec.reference_variables)
        self._owned = contextlib.ExitStack()
        self._process: subprocess.Popen[bytes] | None = None
        self._start()

    def begin(self, answers: list[Any]) -> Choice | Stop:
        """Run the reference from its start, up to the first step that these answers leave open."""
        if self._process is None:
            self._start()
        return self.answer(answers)

    def answer(self, answer: Any) -> Choice | Stop:
        assert self._process is not None and self._process.stdout
        try:
            self._send(answer)
            report = unpacked(pickle.load(self._process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            raise GraderError("The process that replays the reference died.") from None
        if isinstance(report, Refusal):
            self.close()
            raise SpecError(report.message)
        return report

    def close(self) -> None:
        self._process = None
        with contextlib.suppress(OSError):
            self._owned.close()

    def _start(self) -> None:
        folder = self._owned.enter_context(tempfile.TemporaryDirectory(prefix="grader-reference-"))
        homes = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), folder)
        process = self._process = subprocess.Popen(
            [sys.executable, "-S", "-X", "utf8", "-c", _START, *map(os.path.abspath, sys.path), _ROOT],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            # Sets keep their order from one replay to the next.
            env={**os.environ, **homes, "PYTHONHASHSEED": "0"},
            start_new_session=True,
        )
        self._owned.enter_context(process)
        self._owned.callback(process.kill)
        self._send(self._solution)

    def _send(self, order: Any) -> None:
        assert self._process is not None and self._process.stdin
        self._process.stdin.write(pickle.dumps(order))
        self._process.stdin.flush()
