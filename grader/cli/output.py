"""Shows one result, and saves it where the user asked."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click

from grader.cli.common import LOST_POINTS, OUR_FAULT
from grader.files import write_atomically
from grader.grading.result import Result
from grader.report import terminal
from grader.report.text import inert


def command_line(*words: str) -> str:
    """Quoted for this system's shell."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def show(result: Result, play_command: str | None, json_file: Path | None, html_file: Path | None) -> int:
    """Returns the exit status."""
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and "idlelib" not in sys.modules
    width = shutil.get_terminal_size().columns
    plain = terminal.needs_plain(sys.stdout.encoding)
    click.echo(terminal.render(result, colour=colour, width=width, play_command=play_command, plain=plain))
    if json_file:
        from grader.report import as_json

        write_atomically(json_file, as_json.dumps(as_json.to_data(result), indent=2) + "\n")
    if html_file:
        from grader.report import student_page

        write_atomically(html_file, student_page.render(result, play_command=play_command))
        click.echo(f"\nReport: {inert(str(html_file))}")
    if result.status == "error":
        return OUR_FAULT
    return 0 if result.full_marks else LOST_POINTS
