"""Python source as HTML, line by line."""

import re
from functools import cache, lru_cache
from html import escape
from typing import Any

from markupsafe import Markup

from grader.report.text import inert
from grader.submission.lexer import pieces

# Pygments takes ten milliseconds over one program, and far longer over a hostile one. But a class writes the same
# words over and over: so comments and strings are cut out first, and it is asked about each other word once.
_WORD = re.compile(r"((?:(?:def|class) |\.)?\w{1,80})")


def source_lines(source: str) -> list[str]:
    """The lines as Python counts them, which `splitlines` does not: it also breaks at a form feed."""
    return source.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n") if source else []


def highlight(source: str) -> list[Markup]:
    """One piece of HTML for each of `source_lines`."""
    if not source:
        return []
    text = inert("\n".join(source_lines(source)))
    html = (_code(piece.text) if piece.kind == "code" else _span(piece.kind[0], piece.text) for piece in pieces(text))
    return [Markup(line) for line in "".join(html).split("\n")]


def _code(text: str) -> str:
    # Splitting at a group puts the words in the odd places.
    return "".join(_word(part) if n % 2 else escape(part, quote=False) for n, part in enumerate(_WORD.split(text)))


@lru_cache(maxsize=8192)
def _word(word: str) -> str:
    # Some keywords are known only by the space after them.
    tokens = _lexer().get_tokens_unprocessed(word + " ")
    return "".join(_span(_style(kind), text[: len(word) - start]) for start, kind, text in tokens)


def _span(style: str, text: str) -> str:
    html = escape(text, quote=False)
    opening = f'<span class="{style}">'
    return opening + html.replace("\n", f"</span>\n{opening}") + "</span>" if style else html


@cache
def _style(kind: Any) -> str:
    from pygments.token import Keyword, Name, Number, Operator

    styles = {Keyword: "k", Operator.Word: "k", Number: "m", Name.Builtin: "f", Name.Function: "f", Name.Class: "f"}
    return next((style for family, style in styles.items() if kind in family), "")


@cache
def _lexer() -> Any:
    from pygments.lexers.python import PythonLexer

    return PythonLexer()
