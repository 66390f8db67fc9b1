"""What the HTML pages share: templates that escape everything, and a policy that lets a page load nothing."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup

from grader.prose import counted
from grader.report import findings, retelling, slips, text

if TYPE_CHECKING:
    from jinja2 import Environment

_TEMPLATES = Path(__file__).parent / "templates"


def render_page(name: str, *, scripted: bool = False, **context: object) -> str:
    """Fill in `name`.html, with `name`.css and, if `scripted`, `name`.js inside it."""
    style, style_hash = _inline("shared.css", f"{name}.css")
    script, script_hash = _inline(f"{name}.js") if scripted else (Markup(), "'none'")
    policy = (
        f"default-src 'none'; style-src {style_hash}; script-src {script_hash}; base-uri 'none'; form-action 'none'"
    )
    template = _environment().get_template(f"{name}.html")
    return template.render(context, style=style, script=script, policy=Markup(policy))


@cache
def _inline(*names: str) -> tuple[Markup, str]:
    content = "".join((_TEMPLATES / name).read_text(encoding="utf-8") for name in names)
    digest = base64.b64encode(hashlib.sha256(content.encode("utf-8")).digest()).decode("ascii")
    return Markup(content), f"'sha256-{digest}'"


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: text.inert(value) if type(value) is str else value,
    )
    environment.filters.update(number=text.number, counted=counted, one_line=text.one_line)
    environment.globals.update(findings=findings, retelling=retelling, slips=slips, place=text.place)
    return environment
