"""What a student is told about a fault."""

import pytest

from tests.helpers import edited
from tests.laws.verdicts import failure, item

BAKERY = """
loaves = 0
while True:
    try:
        order = input("Order? ")
    except EOFError:
        break
    loaves += int(order)
    print(f"Loaves so far: {loaves}")
print("When the last tray is out of the oven, the baker sweeps the floor, locks the door, and cycles home.")
"""
SPEC = r"""
messages:
  loaves: "Loaves so far: {count:int}"
  home: When the last tray is out of the oven, the baker sweeps the floor, locks the door, and cycles home.
scenarios:
  - {id: sums, title: Sums, each: {first: [1, 7]}, input: ["{{ first }}", 2, 3, "\x04"], expect: [loaves, home],
     hint: Add each order.}
"""


def test_a_wrong_value_is_told_with_its_keys_its_line_and_the_hint(grade):
    told = failure(grade(SPEC, BAKERY, edited(BAKERY, "+=", "=")))
    assert told.explanation == 'Expected "Loaves so far: 3" here, but the program said "Loaves so far: 2".'
    assert (told.keys, told.line, told.hint) == (("1", "2"), 8, "Add each order.")


def test_the_shortest_game_tells_the_mistake(grade):
    assert failure(grade(SPEC, BAKERY, edited(BAKERY, "{loaves}", "{min(loaves, 5)}"))).keys == ("7",)


def test_the_difference_between_two_long_lines_is_given_for_marking(grade):
    (slip,) = item(grade(SPEC, BAKERY, edited(BAKERY, "door, and", "door and")), "sums").slips
    assert slip.expected.endswith("door, and cycles home.") and slip.printed.endswith("door and cycles home.")


def test_the_end_of_input_is_named_by_its_keys_and_a_crash_gets_no_hint_about_logic(grade):
    told = failure(grade(SPEC, BAKERY, edited(BAKERY, "EOFError", "OSError")))
    assert "Ctrl-D, or Ctrl-Z on Windows" in told.explanation and "\x04" not in told.explanation
    assert not told.hint


@pytest.mark.parametrize("edits", [('print(f"Loaves so far: {loaves}")', "pass"), ("int(order)", "int(ordre)")])
def test_a_hint_about_a_wrong_value_is_not_given_for_a_missing_line_or_a_crash(grade, edits):
    spec = edited(SPEC, "hint: Add each order.", "about: [{due: loaves, hint: Check the sum.}]")
    assert not failure(grade(spec, BAKERY, edited(BAKERY, *edits))).hint


def test_a_message_without_its_value_is_quoted_as_printed(grade):
    told = failure(grade(SPEC + "wording: {}", BAKERY, edited(BAKERY, 'print(f"Loaves', 'print("Loaves')))
    assert 'Expected "Loaves so far: 1" here, but the program said "Loaves so far: {loaves}".' in told.explanation


def test_a_loop_that_prints_for_ever_is_called_endless_and_shown_by_its_start(grade):
    program = edited(BAKERY, '    print(f"Loaves', '    while order: print("Baking" * 50)\n    print(f"Loaves')
    told = failure(grade(SPEC, BAKERY, program))
    assert "endless loop" in told.explanation and len(told.exchanges[-1].printed) < 100


@pytest.mark.parametrize("loop", ["while order: print(", "for _ in range(2): print("])
def test_a_message_that_repeats_is_called_an_endless_loop_only_if_it_is_one(grade, loop):
    program = edited(BAKERY, 'print(f"Loaves', f'{loop}f"Loaves')
    told = failure(grade(SPEC, BAKERY, program))
    assert "Loaves so far: 1" in told.explanation
    assert ("endless loop" in told.explanation) == loop.startswith("while")


def test_a_syntax_error_is_headed_as_one_among_its_neighbouring_lines(grade):
    told = failure(grade(SPEC, BAKERY, edited(BAKERY, "try:", "try")))
    assert told.is_syntax_error and told.summary == "Does not start (SyntaxError)"
    assert [line.text for line in told.excerpt if line.wrong] == ["    try"] and len(told.excerpt) == 5


def test_a_wrong_program_that_reads_its_input_is_not_said_to_ignore_it(grade):
    assert "ignores" not in failure(grade(SPEC, BAKERY, edited(BAKERY, "+=", "-="))).explanation


def test_a_wrong_line_is_shown_however_late_in_its_turn_it_comes(grade):
    program = edited(
        BAKERY, '    print(f"Loaves so far: {loaves}', '    print("Hm\\n" * 90 + f"Loaves so far: {-loaves}'
    )
    printed = failure(grade(SPEC, BAKERY, program)).exchanges[-1].printed
    assert [line.text for line in printed if line.wrong] == ["Loaves so far: -1"]


def test_a_wrong_value_in_a_long_line_is_given_for_marking(grade):
    reference = "print(f'Of all the loaves that we baked this morning, {int(input()) - 2} are still on the shelf.')"
    result = grade("scenarios: [{id: a, title: A, input: [9]}]", reference, edited(reference, "- 2", "- 3"))
    assert [("7" in slip.expected, "6" in slip.printed) for slip in item(result, "a").slips] == [(True, True)]


def test_a_very_long_line_is_quoted_by_its_start(grade):
    told = failure(grade("scenarios: [{title: A, input: [9]}]", "input()", "input()\nprint('crumb ' * 200)"))
    assert len(told.explanation) < 600 and "crumb crumb" in told.explanation


def test_with_no_reference_a_near_line_is_marked_in_its_own_turn(grade):
    told = failure(grade(SPEC, None, edited(BAKERY, "Loaves so far", "Loaves sold so far")))
    assert [line.text for each in told.exchanges for line in each.printed if line.wrong] == ["Loaves sold so far: 1"]


LIGHTS = "colour = input()\nprint('Stop now.' if colour == 'red' else f'Go for {len(colour)} seconds.')"
LIGHTS_SPEC = """
messages: {stop: Stop now., go: "Go for {n:int} seconds."}
scenarios: [{title: A, input: [red], expect: [stop]}, {title: B, input: [green], expect: [go]}]
"""


@pytest.mark.parametrize(
    ("edits", "summary", "explanation"),
    [
        (("len(colour)", "9"), 'Says "Go for … seconds." with a wrong value after "green"', 'said "Go for 9 seconds."'),
        (
            ("'red'", "'amber'"),
            'Says "Go for … seconds." after "red", where "Stop now." was due',
            'Expected "Stop now."',
        ),
        (("Stop now.", "Stop nwo."), 'Does not say "Stop now."', 'said "Stop nwo."'),
        (("'Stop now.'", "'Stop now.\\nStop now.'"), 'Says "Stop now." where it should not', "where it should not"),
        (("colour = input()", "raise SystemExit\ncolour = ''"), "Ended, where a question was due", "the program ended"),
    ],
)
def test_a_mistake_has_a_heading_without_this_game_s_values(grade, edits, summary, explanation):
    told = failure(grade(LIGHTS_SPEC, LIGHTS, edited(LIGHTS, *edits)))
    assert told.summary == summary and explanation in told.explanation


def test_one_game_does_not_show_that_a_program_ignores_its_input(grade):
    reference = "n = int(input())\nprint('Rolls:', n)\nprint('Buns:', n * 2)"
    told = failure(
        grade("scenarios: [{title: A, input: [3]}]", reference, edited(reference, "input())", "input()) + 1"))
    )
    assert "ignores" not in told.explanation


def test_a_failure_holds_its_game_up_to_the_fault_with_each_line_s_source(grade):
    first, last = failure(grade(LIGHTS_SPEC, LIGHTS, edited(LIGHTS, "len(colour)", "9") + "\nprint('Done')")).exchanges
    assert (first.typed, last.typed, last.reference) == ("green", None, ("Go for 5 seconds.",))
    lines = [(line.text, line.source_line, line.wrong) for line in last.printed]
    assert lines == [("Go for 9 seconds.", 2, True), ("Done", 3, False)]


def test_a_draw_that_could_have_come_is_never_called_wrong(grade):
    reference = """
        import random
        input()
        die = random.randint(1, 6)
        print(f"Die: {die}")
        if die > 1:
            print("Move on.")
            print("Take a card.")
        print("Next player.")
    """
    spec = """
        messages: {die: "Die: {die:int}", move: Move on., card: Take a card., next: Next player.}
        scenarios: [{title: Moves, input: [go], repeat: 6, expect: [die]}]
    """
    told = failure(grade(spec, reference, reference.replace("die > 1", "die > 6"))).explanation
    assert told == 'Expected "Move on." before "Next player.", but the program did not say it.'


def marked(told):
    return [line.text for exchange in told.exchanges for line in exchange.printed if line.wrong]


TRAIN = """
input("Ticket? ")
for stop in ["Ash", "Elm", "Oak"]:
    print(f"Next stop: {stop}")
print("All change.")
input("Again? ")
"""
TRAIN_SPEC = """
messages: {stop: "Next stop: {name:word}", change: All change.}
scenarios: [{title: Rides, input: [one, 'no']}]
"""


@pytest.mark.parametrize(
    ("stops", "explanation", "line"),
    [
        ('"Elm", "Oak"', 'Expected "Next stop: Ash" before "Next stop: Elm", but the program did not say it.', "Elm"),
        (
            '"Elm", "Oak", "Ash"',
            'Expected "Next stop: Ash" before "Next stop: Elm", but the program said it later.',
            "Elm",
        ),
        ('"Oak", "Ash", "Elm"', 'The program said "Next stop: Oak" too early.', "Oak"),
    ],
)
def test_a_line_that_is_missing_or_out_of_order_is_told_where_it_belongs(grade, stops, explanation, line):
    told = failure(grade(TRAIN_SPEC, TRAIN, edited(TRAIN, '"Ash", "Elm", "Oak"', stops)))
    assert (told.explanation, marked(told), told.line) == (explanation, [f"Next stop: {line}"], 3)


@pytest.mark.parametrize(("stops", "when"), [('"Elm", "Oak", "Ash"', "later"), ('"Oak", "Ash", "Elm"', "earlier")])
def test_an_expected_text_that_is_out_of_order_is_not_called_unsaid(grade, stops, when):
    spec = """scenarios:
      - {title: A, input: [one, 'no'], expect: ["Next stop: Ash", "Next stop: Elm", "Next stop: Oak", All change.]}
    """
    told = failure(grade(spec, TRAIN, edited(TRAIN, '"Ash", "Elm", "Oak"', stops)))
    assert told.explanation.endswith(f"but the program said it {when}.")


def test_a_line_that_is_said_too_seldom_is_not_called_unsaid(grade):
    told = failure(grade(TRAIN_SPEC, edited(TRAIN, '"Oak"', '"Oak", "Oak"'), TRAIN))
    assert told.explanation == 'Expected "Next stop: Oak" once more before "All change.".'


def test_a_question_too_many_is_marked(grade):
    assert marked(failure(grade(TRAIN_SPEC, TRAIN, TRAIN + "while input('Sure? ') != 'yes': pass"))) == ["Sure?"]


@pytest.mark.parametrize(
    ("words", "explanation"),
    [
        ("ash fir elm oak", 'The file trees.txt has "fir" before "elm", where it should not.'),
        ("ash oak", 'The file trees.txt lacks "elm" before "oak".'),
        ("ash oak elm", 'In the file trees.txt, "elm" should come before "oak".'),
    ],
)
def test_a_line_that_a_file_has_elsewhere_is_not_taken_for_a_misspelt_one(grade, words, explanation):
    reference = "with open('trees.txt', 'w') as file:\n    print(*'ash elm oak'.split(), sep='\\n', file=file)"
    spec = "scenarios: [{id: a, title: A, input: [], writes: [trees.txt]}]"
    told = item(grade(spec, reference, edited(reference, "ash elm oak", words)), "a")
    assert (told.message, told.slips) == (explanation, ())


TOTAL = "def total(prices):\n    return sum(prices)"
TOTAL_SPEC = "scenarios: [{title: A, calls: ['total([1])', 'total([2, 3])']}]"


def test_what_a_correct_program_says_includes_what_its_calls_give(grade):
    told = failure(grade(TOTAL_SPEC, TOTAL, edited(TOTAL, "sum", "max")))
    assert [exchange.reference for exchange in told.exchanges] == [(), ("1",), ("5",)] and marked(told) == ["3"]


def test_a_right_value_is_not_marked_for_what_the_call_did_to_its_argument(grade):
    told = failure(grade(TOTAL_SPEC, TOTAL, edited(TOTAL, "sum(prices)", "prices.pop() + sum(prices)")))
    assert "changed its argument" in told.explanation and not marked(told)
