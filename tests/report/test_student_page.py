from dataclasses import replace

from grader.grading.result import Adjustment, Exchange, Line
from grader.report.student_page import render
from tests.report.examples import GUESS, OPENING, SOURCE, failing, result


def find(browser, selector):
    return browser.find_element("css selector", selector)


def texts(browser, selector):
    return [element.text for element in browser.find_elements("css selector", selector)]


def test_the_page_tells_the_story_without_javascript(show):
    late = Adjustment("late", "1 day late.", -10)
    browser = show(render(result(adjustments=(late,), provisional=True)), scripts=False)
    text = find(browser, "body").text
    order = ["89.5", "Provisional", "Late (-10): 1 day late.", "Narrows the range", "Expected a guess from 51 to 100"]
    order += ["ruled out too", "higher ⏎", "Exact wording", '"To" should be "Too"', "172 words", "Loops were hard"]
    assert sorted(order, key=text.index) == order
    assert texts(browser, "ins") == ["o"]


def test_the_reference_stands_beside_the_wrong_turn_and_below_it_on_a_phone(show):
    for width, beside in ((1200, True), (360, False)):
        browser = show(render(result()), width=width)
        said, due = find(browser, ".wrong .said"), find(browser, ".wrong .due")
        assert GUESS.format(50) in said.text and "✗ It goes wrong here" in said.text and GUESS.format(75) in due.text
        assert (said.rect["y"] == due.rect["y"], said.rect["x"] < due.rect["x"]) == (beside, beside)


def test_a_failure_and_its_line_lead_to_each_other(show):
    browser = show(render(result()))
    assert texts(browser, ".code code") == SOURCE.splitlines()
    find(browser, ".pointer a").click()
    assert "answer = input(" in find(browser, ".marked:target").text
    find(browser, ":target a").click()
    assert "Narrows the range" in find(browser, ":target").text


def test_a_line_of_another_file_is_named_but_not_marked():
    html = render(result(failing(file="helper.py")))
    assert "helper.py, line 9" in html and "#line-9" not in html and 'class="marked"' not in html


def test_the_middle_of_a_long_game_unfolds(show):
    turns = tuple(Exchange((Line(f"Turn {n}."),), "go", wrong=n == 39) for n in range(40))
    browser = show(render(result(failing(exchanges=turns))))
    assert "Turn 20." not in find(browser, ".game").text and "Turn 39." in find(browser, ".game").text
    find(browser, ".game summary").click()
    assert "Turn 20." in find(browser, ".game").text


def test_a_random_game_gives_its_command():
    html = render(result(failing(uses_randomness=True)), play_command="grader play ada")
    assert "grader play ada --item narrows" in html


def test_our_fault_shows_no_score():
    html = render(result(replace(OPENING, score=None, passed=None), status="error", score=None, source=""))
    assert "No score yet" in html and "not your fault" in html and "What to fix" not in html


def test_a_huge_file_is_cut_and_says_so():
    html = render(result(source="x = 1\n" * 80_000))
    assert "77,000 more lines left out" in html and len(html) < 400_000
