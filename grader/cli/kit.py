"""`grader kit`"""

from pathlib import Path

import click

from grader.cli.common import OUTPUT_FILE, spec_option


@click.command("kit")
@spec_option
@click.option("--out", type=OUTPUT_FILE, default="check.pyz", help="Default: check.pyz.")
@click.option("--with-reference", is_flag=True, help="Put in the reference and the hidden items, for the exact score.")
def command(spec_name: str, out: Path, with_reference: bool) -> None:
    """Make the one file with which students check their work.

    \b
    Example:
      grader kit --spec pa04 --out check.pyz
    """
    from grader.files import write_atomically
    from grader.shipping.kit import build_kit
    from grader.spec.load import load_spec

    kit, left_out = build_kit(spec_name, with_reference)
    write_atomically(out, kit)
    click.echo(f"Wrote {out}. Students put it beside their work and run: python {out.name}")
    if with_reference:
        click.echo("It holds your reference and your hidden items. Anybody who has it can read them.")
    if left_out:
        click.echo("It leaves these unchecked:\n" + "\n".join(f"  {item.title}" for item in left_out))
    scenarios = {scenario.id for scenario in load_spec(spec_name).scenarios}
    if scenarios and scenarios <= {item.id for item in left_out}:
        click.echo(
            "warning: this kit checks nothing of how a program behaves. Give visible scenarios `expect:` or `never:`, "
            "or use --with-reference if the solution is no secret.",
            err=True,
        )
