"""`python check.pyz`: the command of the students' kit."""

import os
import sys
import time
import webbrowser
from pathlib import Path

import click

from grader.cli import play
from grader.cli.common import ANY_PATH, INTERRUPTED, OUTPUT_FILE, run, seed_option
from grader.cli.output import command_line, show
from grader.grading.grade import Grader
from grader.spec.load import load_spec
from grader.submission.read import read_submission

REPORT = "check-report.html"
_POLL_SECONDS = 0.4


def main(spec_file: str) -> None:
    command.context_settings["obj"] = spec_file
    run(command, f"python {Path(sys.argv[0]).name}")


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("submission", type=ANY_PATH, default=".")
@click.option("--open", "opens", is_flag=True, help="Show the report in your browser.")
@click.option("--watch", is_flag=True, help="Check again each time that you save. Ctrl-C stops.")
@click.option("--item", "item_id", metavar="ID", help="Play the game that shows this item's failure yourself.")
@click.option(
    "--html", "html_file", type=OUTPUT_FILE, default=REPORT, help=f"Where to write the report. Default: {REPORT}."
)
@click.option("--json", "json_file", type=OUTPUT_FILE, help="Also write the result as JSON.")
@seed_option
@click.pass_context
def command(
    context: click.Context,
    submission: Path,
    opens: bool,
    watch: bool,
    item_id: str | None,
    html_file: Path,
    json_file: Path | None,
    seed: int,
) -> int:
    """Check your program before you hand it in. SUBMISSION is a file, a folder or a zip; by default, this folder.

    \b
    Example:
      python check.pyz --open
    """
    if item_id:
        return int(
            context.invoke(play.command, submission=submission, spec_name=context.obj, item_id=item_id, seed=seed)
        )
    spec = load_spec(context.obj)
    words = [*([str(submission)] if submission != Path() else []), *(["--seed", str(seed)] if seed else [])]
    play_command = command_line("python" if os.name == "nt" else "python3", sys.argv[0], *words)
    outputs = {file.name for file in (html_file, json_file) if file}
    checked = None
    with Grader(spec) as grader:
        try:
            while True:
                # An editor that saves by renaming takes the file away for a moment.
                if checked is None or submission.exists():
                    handed_in = read_submission(submission, spec.limits, private=spec.sources)
                    files = {name: data for name, data in handed_in.files.items() if Path(name).name not in outputs}
                if files != checked:
                    status = show(grader.grade(handed_in, seed), play_command, json_file, html_file)
                    if opens and checked is None:
                        webbrowser.open(html_file.resolve().as_uri())
                    if not watch:
                        return status
                    checked = files
                    click.echo(f"\n{'=' * 20} Save a change to check again. Ctrl-C stops. {'=' * 14}\n")
                time.sleep(_POLL_SECONDS)
        except KeyboardInterrupt:
            return INTERRUPTED
