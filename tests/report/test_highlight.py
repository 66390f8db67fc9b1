import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup

from grader.report.highlight import highlight, source_lines
from grader.report.text import inert


def text_of(line):
    return Markup("".join(part.split(">")[-1] for part in line.split("<"))).unescape()


def test_strings_comments_and_keywords_are_told_apart():
    assert highlight('if x: # "no"\n    """a # b\nif"""\n') == [
        '<span class="k">if</span> x: <span class="c"># "no"</span>',
        '    <span class="s">"""a # b</span>',
        '<span class="s">if"""</span>',
    ]


def test_lines_are_counted_as_python_counts_them():
    assert source_lines("a\r\nb\rc\x0cd\u2028e\n") == ["a", "b", "c\x0cd\u2028e"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["def ", "from ", "f", "'''", '"""', "\x1b", "&lt;", *"\n\r\t\\'\"#<>(é1 \xa0"])))
def test_any_source_keeps_every_character_on_its_line(parts):
    source = "".join(parts)
    lines = highlight(source)
    assert [text_of(line) for line in lines] == [inert(line) for line in source_lines(source)]
    assert all(line.count("<span") == line.count("</span>") == line.count("<") / 2 for line in lines)


@pytest.mark.parametrize("unit", ["'''\\", '"\\', "(", "match ", " "])
def test_a_huge_hostile_line_is_kept_whole(unit):
    assert [text_of(line) for line in highlight(unit * 100_000)] == [unit * 100_000]
