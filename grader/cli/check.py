"""`grader check`"""

from contextlib import closing
from pathlib import Path

import click

from grader.cli.common import ANY_PATH, OUTPUT_FILE, python_option, seed_option, spec_option


@click.command("check")
@click.argument("submission", type=ANY_PATH)
@spec_option
@click.option("--json", "json_file", type=OUTPUT_FILE, help="Also write the result as JSON.")
@click.option("--html", "html_file", type=OUTPUT_FILE, help="Also write the report as one HTML page.")
@seed_option
@python_option
def command(
    submission: Path, spec_name: str, json_file: Path | None, html_file: Path | None, seed: int, python: str | None
) -> int:
    """Grade one SUBMISSION: a file, a folder or a zip.

    The exit status is 0 for full marks and 1 when points were lost or the grader could not settle an item.

    \b
    Example:
      grader check guessing_game.py --spec pa04 --html report.html
    """
    from grader.runner import make_runner

    # The runner starts up while the rest is imported.
    with closing(make_runner(python)) as runner:
        from grader.cli.output import command_line, show
        from grader.grading.grade import Grader
        from grader.spec.load import load_spec
        from grader.submission.read import read_submission

        spec = load_spec(spec_name)
        with Grader(spec, runner=runner) as grader:
            result = grader.grade(read_submission(submission, spec.limits, private=spec.sources), seed)
    options = [*(["--seed", str(seed)] if seed else []), *(["--python", python] if python else [])]
    return show(
        result, command_line("grader", "play", str(submission), "--spec", spec_name, *options), json_file, html_file
    )
