"""`grader play`"""

from pathlib import Path

import click

from grader.cli.common import ANY_PATH, python_option, seed_option, spec_option


@click.command("play")
@click.argument("submission", type=ANY_PATH)
@spec_option
@click.option("--item", "item_id", metavar="ID", help="Use the randomness of the game that shows this item's failure.")
@seed_option
@python_option
def command(submission: Path, spec_name: str, item_id: str | None, seed: int, python: str | None) -> int:
    """Run SUBMISSION at your keyboard, to see a failure again.

    \b
    Example:
      grader play guessing_game.py --spec pa04 --item narrows-higher
    """
    from grader.errors import UsageError
    from grader.grading.grade import Grader, job_for
    from grader.prose import suggest
    from grader.report.text import inert
    from grader.runner.keyboard import play
    from grader.spec.load import load_spec
    from grader.submission.model import NoProgram
    from grader.submission.program import find_program
    from grader.submission.read import read_submission

    spec = load_spec(spec_name)
    ids = [scenario.id for scenario in spec.scenarios]
    if item_id and item_id not in ids:
        raise UsageError(f'No game belongs to an item "{item_id}". {suggest(item_id, ids)}')
    handed_in = read_submission(submission, spec.limits, private=spec.sources)
    program = find_program(handed_in, spec.program.file, spec.limits)
    if isinstance(program, NoProgram):
        raise UsageError(program.message)
    if not item_id:
        return play(job_for(spec, program), seed, "none", python)
    with Grader(spec, python) as grader:
        items = {item.id: item for item in grader.grade(handed_in, seed).items}
    failure = items[items[item_id].blocked_by or item_id].failure
    if failure is None:
        click.echo("This item does not fail now, so this is an ordinary game.\n")
        return play(job_for(spec, program), seed, "none", python)
    if failure.keys:
        click.echo(
            f"Type these, with Enter after each: {inert(', '.join(key or '(nothing)' for key in failure.keys))}\n"
        )
    return play(job_for(spec, program), failure.seed, failure.lean, python)
