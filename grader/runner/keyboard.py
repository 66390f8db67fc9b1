"""Run a program at the user's own keyboard, with the randomness that it had in one game."""

import contextlib
import os
import subprocess

from grader.errors import GraderError
from grader.runner import interpreter
from grader.runner.leash import Allowance
from grader.runner.types import Job, Lean
from grader.runner.workspace import Workspace, game_orders

INTERRUPTED = 130
# Ctrl-C reaches the program too. One that catches it gets this long.
GRACE_SECONDS = 0.5


def play(job: Job, seed: int, lean: Lean = "none", python: str | None = None) -> int:
    """Return 0 when the program ends, 1 when it crashes and 130 on Ctrl-C."""
    executable = interpreter.find_python(python)
    environment = interpreter.environment(executable)
    environment["TERM"] = os.environ.get("TERM", environment["TERM"])
    with contextlib.closing(Workspace(without=())) as workspace:
        _, orders_file = workspace.prepare(job)
        game = game_orders(seed, lean, Allowance(job.bounds)).hex()
        try:
            process = subprocess.Popen(interpreter.command(executable, "attended", orders_file, game), env=environment)
        except OSError as error:
            raise GraderError(f"Could not start {executable}: {error}. Check --python.") from error
        try:
            return process.wait()
        except KeyboardInterrupt:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(GRACE_SECONDS)
            return INTERRUPTED
        finally:
            process.terminate()
            process.wait()
