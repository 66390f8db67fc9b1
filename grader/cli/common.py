"""What the commands share: options, printing, and the exit status of each kind of error."""

import gc
import io
import os
import sys
from pathlib import Path
from typing import NoReturn

import click

from grader.errors import UsageError, reason_for
from grader.replay.garbage import collect_seldom

LOST_POINTS, WRONG_CALL, OUR_FAULT, INTERRUPTED = 1, 2, 3, 130

ANY_PATH = click.Path(path_type=Path)
INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)

spec_option = click.option(
    "--spec", "spec_name", required=True, metavar="SPEC", help="A YAML file, or a built-in name such as pa04."
)
seed_option = click.option("--seed", default=0, metavar="N", help="The same seed plays the same games. Default: 0.")
python_option = click.option(
    "--python", metavar="PATH", help="The interpreter that runs students' programs. Default: the grader's own."
)


def run(command: click.Command, name: str) -> NoReturn:
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        # A console that is not UTF-8 must not turn a student's emoji into a crash.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = command.main(prog_name=name, standalone_mode=False)
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except click.Abort:
        status = _fail("Stopped.", INTERRUPTED)
    except UsageError as error:
        status = _fail(str(error), WRONG_CALL)
    except Exception as error:
        if os.environ.get("GRADER_DEBUG"):
            raise
        reason = reason_for(error)
        status = _fail(f"The grader failed: {reason}\nRun it with GRADER_DEBUG=1 for the details to report.", OUR_FAULT)
    gc.freeze()  # Spares the interpreter a last, slow search for garbage.
    sys.exit(status if isinstance(status, int) else 0)


def _fail(message: str, status: int) -> int:
    from grader.report.text import inert

    click.echo(inert(message), err=True)
    return status
