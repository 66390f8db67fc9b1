"""What the reports say first, and how they count."""

import re
from dataclasses import replace

from grader.grading.result import Slip
from grader.prose import counted
from grader.report import class_page, student_page, terminal
from tests.report.examples import OPENING, WORDING, result


def test_no_praise_while_a_person_has_yet_to_look():
    doubtful = result(OPENING, replace(OPENING, id="other", review="It is a scan."))
    for text in (terminal.render(doubtful), student_page.render(doubtful)):
        assert "A person will look at 1 item marked for review." in text
        assert "Well done" not in text
    assert "Well done" in terminal.render(result(OPENING))


def test_a_long_notice_is_folded_and_kept_whole():
    absent = "50 students handed in nothing: " + ", ".join(f"Student {number}" for number in range(50))
    html = class_page.render([result()], title="Class", pages={}, notices=[absent, "A short one."])
    summary, whole = re.search(r'<details class="notice"><summary>(.*?)</summary><p>(.*?)</p>', html).groups()
    assert (summary.startswith("50 students"), len(summary) <= 160, whole) == (True, True, absent)
    assert '<p class="notice">A short one.</p>' in html


def test_equal_texts_are_not_said_to_differ_in_capitals():
    text = terminal.explain(replace(WORDING, message="", slips=(Slip("Too easy!", "Too easy!"),)))
    assert text.split("\n") == ["  expected: Too easy!", "  printed:  Too easy!"]


def test_one_point_is_singular():
    assert [counted(amount, "point") for amount in (1, 0.1 * 3 + 0.7000001, 1.5)] == [
        "1 point",
        "1 point",
        "1.5 points",
    ]
