"""What holds for both pages, seen in a real browser."""

import json
import re

import pytest

from grader.checks.similarity import SimilarPair
from grader.report import class_page, student_page
from tests.report.examples import everywhere

HOSTILE = (
    "</title></style></script></pre>\"'><img src=x.png onerror=\"document.title='ran'\"><script>document.title='ran'"
    "</script><u>{{ 7*191 }}{% raw %}&amp;<!--"
)


def student(text):
    return student_page.render(everywhere(text), play_command=text)


def whole_class(text):
    pair = SimilarPair(text, text, 1, (1,), (2,), (text,))
    pages = {text: "javascript:document.title='ran'"}
    return class_page.render([everywhere(text)] * 6, title=text, pages=pages, notices=[text] * 7, similar=[pair])


both = pytest.mark.parametrize("page", [student, whole_class])
OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true);"


@both
def test_markup_is_inert_even_without_the_policy(show, page):
    html, policies = re.subn(r'<meta http-equiv="Content-Security-Policy"[^>]*>', "", page(HOSTILE))
    browser = show(html)
    assert policies == 1
    assert browser.title.startswith(HOSTILE)
    assert browser.execute_script("return document.querySelectorAll('img, u, [onerror]').length") == 0
    assert browser.execute_script("return document.scripts.length") == (page is whole_class)
    assert browser.execute_script("return [...document.links].every(link => link.protocol == 'file:')")
    text = browser.execute_script("return document.body.textContent")
    assert text.count(HOSTILE) > 20 and "1337" not in text


@both
def test_control_characters_are_spelled_out(page):
    html = page("a\x1b\x00\u202e\udc80z")
    assert r"a\x1b\x00\u202e\udc80z" in html
    assert not set(html) & set("\x1b\x00\u202e\udc80")


@both
def test_a_page_asks_for_nothing_and_breaks_no_rule_of_its_policy(show, page):
    browser = show(page(HOSTILE))
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    asked = {event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"}
    assert asked == {browser.current_url}
    assert browser.get_log("browser") == []


@both
def test_the_policy_stops_a_script_that_got_in(show, page):
    browser = show(page("Ada").replace("<main>", "<main><script>document.title = 'ran'</script>"))
    assert browser.title.startswith("Ada")


@both
def test_a_phone_never_scrolls_sideways(show, page):
    browser = show(page("W" * 200), width=340)
    assert browser.execute_script(OPEN_ALL + "return document.documentElement.scrollWidth") <= 340


@both
@pytest.mark.parametrize(
    ("scheme", "media", "dark"), [("light", "screen", False), ("dark", "screen", True), ("dark", "print", False)]
)
def test_light_dark_and_paper(show, page, scheme, media, dark):
    browser = show(page("Ada"), scheme=scheme, media=media)
    colours = browser.execute_script("const s = getComputedStyle(document.body); return [s.backgroundColor, s.color]")
    assert [int(re.search(r"\d+", colour)[0]) < 128 for colour in colours] == [dark, not dark]
