"""Each case changes one part of a good program, and names every item that then loses points or needs a person."""

import random
import re
import textwrap

import pytest

HEADER = """\
# NAME: Ada Aardvark
# COMPUTING ID: aa1x
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): none
"""
BARE_HEADER = HEADER.replace("# ", "")
BLANK = HEADER.replace(" none", "")
HANDOUT = """\
# NAME: e.g I. Lv. Sneks
# COMPUTING ID: e.g. sneks_r_ssssuper@python.edu
# PA NUMBER and NAME: e.g. PA## - Name of the Assignment
# Resources used (if applicable):
"""
CODE = """\
import random

def guess_number_game():
    print("PA04: Guessing Game")
    # The range that is still possible
    lower, upper = 1, 100
    allowed = int(input("How many guesses do I get? "))
    for i in range(allowed):  # one guess a turn
        guess = random.randint(lower, upper)
        answer = input(f"My guess is {guess}. Is it higher, lower, or the same? ")
        # Stop on a win
        if answer == "same":
            print("Too easy!")
            break
    print("Thanks for playing!")
"""
UNCOMMENTED = re.sub(" *#.*", "", CODE)
GAME = """\
PA04: Guessing Game
How many guesses do I get? 3
My guess is 50. Is it higher, lower, or the same? same
Too easy!
Thanks for playing!
"""
OUTPUT = f'"""\n{GAME}"""\n'
COMMENTED_OUTPUT = textwrap.indent(GAME, "# ")
GUARD = 'if __name__ == "__main__":\n    # start it\n    guess_number_game()\n'
SOURCE_ITEMS = ["header", "resources", "function", "comments", "names", "output"]


@pytest.fixture
def faults(check):
    def run(header=HEADER, code=CODE, output=OUTPUT):
        found = check({"guessing_game.py": f"{header}\n{code}\n{output}"}).by_id
        assert all(found[item].message for item in SOURCE_ITEMS)
        assert all(found[item].share == 1 for item in SOURCE_ITEMS if found[item].review)
        run.said = " ".join(found[item].message for item in SOURCE_ITEMS)
        return {
            item: "review" if found[item].review else round(found[item].share, 2)
            for item in SOURCE_ITEMS
            if found[item].review or found[item].share != 1
        }

    return run


GOOD_HEADERS = [
    HEADER,
    HEADER.lower(),
    HEADER.replace("# ", "#").replace(": ", ":"),
    HEADER.replace(": ", "   :\t").replace("\n", "\n\n"),
    HEADER.replace(":", " -"),
    HEADER.replace(":", " ="),
    HEADER.replace(":", ""),
    HEADER.replace(": ", ": e.g. "),
    HEADER.replace(": ", ":\n#   "),
    HEADER.replace("\n# ", " | ") + "\n",
    f'"""\n{BARE_HEADER}"""\n',
    f"'''{HEADER}'''\n",
    f"#!/usr/bin/env python3\n# -*- coding: utf-8 -*-\nimport os\nfrom sys import (\n    argv,\n)\n{HEADER}",
    "#########\n" + HEADER.replace("\n", "   #\n") + "#########\n",
    "# File name: guessing_game.py\n# Date: 3/19\n" + HEADER,
    "# Name: Zoë 王\n# Computing-ID: z@example.edu\n# PA Number & Name: 4\n# Resources: N/A\n",
    "# Student name: Ada\n# ID: aa1x\n# PA #: 04\n# Sources: the slides\n",
    "# Author: Ada\n# Email: aa1x\n# Assignment: Guessing Game\n# References: none\n",
    "# Name: Ada\n# Computng ID: aa1x\n# PA04 - Guessing Game\n# Resourses used: none\n",
    "# Name: Ada\n# Computing ID: aa1x\n# PA04\n# No outside resources were used.\n",
    BLANK + "#   https://example.org/loops\n",
    BLANK + "#\n# - my cousin's Python primer\n",
    BLANK + "# None\n",
    BLANK + "# Automate the Boring Stuff, chapter 2\n",
    HEADER.replace(" (if applicable): none", " (if applicable): -"),
]


@pytest.mark.parametrize("header", GOOD_HEADERS)
def test_a_header_in_any_layout_passes_and_is_no_comment(faults, header):
    assert faults(header) == {}
    assert faults(header, UNCOMMENTED)["comments"] == 0


@pytest.mark.parametrize(
    ("header", "expected", "said"),
    [
        (HANDOUT, {"header": 0, "resources": 0}, 'NAME on line 1 is still the example "e.g I. Lv. Sneks"'),
        (HEADER.replace("Ada Aardvark", "i lv sneks"), {"header": 0.67}, "still the example"),
        (HEADER.replace("Ada Aardvark", "<your name here>"), {"header": 0.67}, "NAME on line 1 is not filled in"),
        (HEADER.replace("aa1x", ""), {"header": 0.67}, "COMPUTING ID on line 2 is not filled in"),
        (HEADER.replace("# COMPUTING ID: aa1x\n", ""), {"header": 0.67}, 'Add the line "# COMPUTING ID: ..."'),
        (HEADER.replace("# NAME: Ada Aardvark\n", ""), {"header": 0.67}, 'Add the line "# NAME: ..."'),
        (HEADER.replace("PA04", "PA##"), {"header": "review"}, "still has part of the example"),
        (BLANK, {"resources": 0}, '"Resources used" on line 4 is blank'),
        (BLANK + "\n# No more than this many guesses\n", {"resources": 0}, "is blank"),
        (BLANK + "# This plays a game\n", {"resources": "review"}, "may not be a resource"),
        (HEADER[: HEADER.index("# Res")], {"resources": 0}, "No resources are stated"),
        (HEADER.replace("# COMPUTING ID: aa1x\n", "") + "\n# Random numbers\n", {"header": 0.67}, "COMPUTING ID"),
        ("", {"header": 0, "resources": "review"}, "Your file has no header"),
        ("# guessing game\n", {"header": 0, "resources": "review"}, "charged once"),
        ("# Resources used: none\n", {"header": 0}, "NAME"),
        ("# Ada Aardvark\n# aa1x\n# Guessing Game\n# none\n", {"header": "review"}, "other lines that may stand"),
        ("LIMIT = 100\n" + HEADER, {"header": "review"}, "starts on line 2, not at the top"),
    ],
)
def test_faults_of_the_header(faults, header, expected, said):
    assert faults(header) == expected
    assert said in faults.said


def test_resources_may_be_cited_further_down(faults):
    assert faults(BLANK, CODE.replace("random\n", "random  # learnt at https://example.org/random\n")) == {}
    assert faults(BLANK, output=OUTPUT + "# Resources used: my own head\n") == {}


def test_pasted_output_does_not_stand_in_for_a_header_line(faults):
    assert faults(HEADER.replace("# PA NUMBER and NAME: PA04 - Guessing Game\n", "")) == {"header": 0.67}


@pytest.mark.parametrize(
    ("definition", "expected", "said"),
    [
        ("def  guess_number_game ( ) -> None:", {}, "defined on line 8, with no parameters"),
        ("def guess_number_game(  # nothing, really\n):", {}, "with no parameters"),
        ("def guess_number_game()", {}, "with no parameters"),
        ("def guess_number_game(tries, span=(1, 2)):", {"function": 0}, "should take no parameters, but it takes 2"),
        ("def guess_number_game(tries=3):", {"function": 0.5}, "but it takes 1"),
        ("def guessing_game():", {"function": 0}, "It defines guessing_game()"),
        ("# def guess_number_game():\nif True:", {"function": 0}, "Put your code inside it"),
        ("class Game:\n  def guess_number_game():", {"function": "review"}, "indented inside something else"),
    ],
)
def test_the_function(faults, definition, expected, said):
    assert faults(code=CODE.replace("def guess_number_game():", definition)) == expected
    assert said in faults.said


def test_a_function_imported_from_a_helper_is_for_review(check):
    found = check({"guessing_game.py": "from logic import guess_number_game", "logic.py": CODE}).by_id["function"]
    assert (found.share, found.review) == (
        1,
        "guess_number_game() is defined in logic.py, not in the program's own file.",
    )


def commented(*comments):
    lines = UNCOMMENTED.split("\n")
    for place, comment in enumerate(comments):
        lines.insert(3 + 2 * place, f"    {comment}")
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (UNCOMMENTED, {"comments": 0}),
        (commented("# say hello"), {"comments": "review"}),
        (commented("# say hello", "# the bounds"), {"comments": "review"}),
        (commented('"""Play one game.\n\nThe computer guesses."""', "# the bounds"), {}),
        (commented('"""Play one game."""', '# print "Too easy!" on a win', "# how many guesses do I get"), {}),
        (commented("# True = done, False = needs a do-over", "# if it is higher (too low) go up", "# 猜一个数字"), {}),
        (commented("# -----", '# print("debug")', "# guess = 50", "# TODO"), {"comments": 0}),
        (commented("# comment", "# comment", "# comment"), {"comments": "review"}),
        (commented('print("# one thing")', "print('# two things')", 'print(\n"""# a third"""\n)'), {"comments": 0}),
    ],
)
def test_comments(faults, code, expected):
    assert faults(code=code) == expected


def renamed(**names):
    return re.sub(rf"\b(?:{'|'.join(names)})\b", lambda found: names[found[0]], CODE)


def test_names(faults):
    assert faults(code=renamed(lower="lo", upper="hi", allowed="n")) == {}
    assert faults(code=renamed(lower="lb", upper="ub", allowed="ma", guess="g")) == {"names": "review"}
    assert faults(code=renamed(lower="a", upper="b", allowed="var1", guess="xx")) == {"names": 0.2}
    assert faults(code=renamed(lower="a", upper="b", allowed="c", guess="d", answer="e")) == {"names": 0}
    assert "The names a, b, c, d and e do not say what they hold" in faults.said


GOOD_OUTPUTS = [
    OUTPUT,
    COMMENTED_OUTPUT,
    COMMENTED_OUTPUT.replace("\n", "\n\n"),
    f"# Test one: a win\n{OUTPUT}\n# Test two: again\n{OUTPUT}",
    f"guess_number_game()\n{OUTPUT}",
    f"r'''\nC:\\Users\\ada> python guessing_game.py\n{GAME}Process finished with exit code 0'''",
    f"sample_output = {OUTPUT}",
    f"RESULTS = {OUTPUT}",
    textwrap.indent(OUTPUT, "    "),
    textwrap.indent(GAME, "# >>> ").upper(),
    f'"""\n{GAME}',
    OUTPUT + 'if __name__ == "__main__":\n    guess_number_game()\n',
    COMMENTED_OUTPUT + "def main():\n    guess_number_game()\n\nmain()\n",
]


@pytest.mark.parametrize("output", GOOD_OUTPUTS)
def test_pasted_output_in_any_layout_passes_and_is_no_comment(faults, output):
    assert faults(output=output) == {}
    assert faults(code=UNCOMMENTED, output=output) == {"comments": 0}


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("", {"output": 0}),
        (GUARD, {"output": 0}),
        ("# Sample output:\n", {"output": 0}),
        ("# I tested it a lot.\n# It works.\n", {"output": 0}),
        ('# print("Too easy!")\n# print("Thanks for playing!")\n', {"output": 0}),
        (GUARD + OUTPUT, {}),
        (COMMENTED_OUTPUT + GUARD, {}),
        ("# Output\n# 3 tries\n# 50 higher\n# 75 same\n", {"output": "review"}),
        (GAME, {"output": "review"}),
    ],
)
def test_pasted_output(faults, output, expected):
    assert faults(output=output) == expected


def test_comments_that_quote_messages_are_not_pasted_output(faults):
    code = re.sub(r'( +)print\("(.*)"\)', r"\1# \2\n\g<0>", CODE)
    assert faults(code=code, output="") == {"output": 0}


def test_output_at_the_top_is_for_review(faults):
    assert faults(HEADER + OUTPUT, output="") == {"output": "review"}
    assert "not at the bottom" in faults.said


def test_output_is_recognised_by_the_programs_own_wording(faults):
    code = CODE + '    print("Combien de fois?", f"Je pense à {guess} maintenant")\n'
    assert faults(code=code, output="# Combien de fois? 3\n# Je pense à 50 maintenant\n") == {}


def test_a_printed_banner_is_not_pasted_output(faults):
    assert faults(code=f"{CODE}BANNER = {OUTPUT}print(BANNER)", output="") == {"output": 0}


@pytest.mark.parametrize(
    ("good", "bad"),
    [('easy!")', 'easy!"'), ('easy!")', "easy!)"), ('"same":', '"same"'), ("    lower,", "lower,"), ('"', "“")],
)
def test_a_syntax_error_costs_no_source_points(faults, good, bad):
    assert faults(code=CODE.replace(good, bad)) == {}


def test_an_unclosed_docstring_costs_no_source_points(faults):
    assert set(faults(f'"""\n{BARE_HEADER}').values()) == {"review"}
    assert "triple quote" in faults.said


@pytest.mark.parametrize(
    "piece",
    [
        "(",
        "1+",
        " ",
        "\n",
        "#\n",
        '"',
        '"" ',
        "\\",
        "a,",
        "a:",
        "# a: b\n",
        "def f(",
        "x=1\n#name:\n",
        ";import ",
        "for ",
    ],
)
def test_hostile_source_is_checked(check, piece):
    found = check({"guessing_game.py": "x" + piece * (200_000 // len(piece))}).by_id
    assert found["header"].share == 0


def test_a_program_damaged_anywhere_gets_shares_within_bounds(check):
    draw = random.Random(2)
    for _ in range(300):
        parts = list(draw.choice(GOOD_HEADERS) + CODE + draw.choice(GOOD_OUTPUTS))
        for _ in range(draw.randint(1, 8)):
            place = draw.randrange(len(parts))
            parts[place : place + draw.choice([0, 1, 40])] = draw.choice(['"""', "'", "#", "\n", "\\", "(", ":", ""])
        found = check({"guessing_game.py": "".join(parts)}).by_id
        assert all(0 <= found[item].share <= 1 for item in SOURCE_ITEMS)
