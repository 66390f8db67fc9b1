"""Judging needs no process of the program: these conversations are plain lists."""

from contextlib import ExitStack, closing
from itertools import islice, product

import pytest

from grader import SpecError
from grader.dialogue import guide
from grader.dialogue.across import Sample, fault_in
from grader.dialogue.conversation import Conversation
from grader.dialogue.dialect import Dialect
from grader.dialogue.explain import explain
from grader.dialogue.game import Game
from grader.grading.playing import Judge
from grader.replay.process import ReferenceProcess
from grader.runner.types import Ending, Turn
from grader.spec.expressions import Expression
from grader.spec.model import Across
from tests.helpers import edited, graded, lost, spec_in, write

SAYS = "messages: {says: 'It is {n:int}'}\nscenarios: [{title: A, input: []}]"
SECRET = """
    import random
    secret = random.randint(1, 1000)
    while (guess := int(input("Guess? "))) != secret:
        is_true = random.random() < RATE
        print("HI" if (guess > secret) == is_true else "LO")
    print("Yes!")
"""
GUESSING = """
    secret: secret
    messages: {ask: "Guess?", hint: "{hint:word(HI, LO)}", win: Yes!}
    scenarios: [{title: A, replies: {ask: REPLIES}}]
"""


def converse(spec, *turns, judge=None):
    with ExitStack() as owned:
        judge = judge or owned.enter_context(closing(Judge(spec)))
        game = Game(spec.scenarios[0], 0, {}, 0, "none")
        conversation = Conversation(spec, judge.vocabularies, judge.tree, game, Dialect())
        for printed in turns:
            conversation.hear(Turn(printed, Ending.WAITING if printed.endswith("? ") else Ending.EXITED))
        conversation.finish().settle([])
    return game


@pytest.mark.parametrize(
    ("draw", "possible"),
    [
        ("random.randint(2, 5)", {2, 3, 4, 5}),
        ("random.randrange(1, 8, 3)", {1, 4, 7}),
        ("random.choice([3, 6])", {3, 6}),
        ("random.choices([1, 2, 3], weights=[1, 0, 5])[0]", {1, 3}),
        ("sum(random.sample([1, 2, 4], 2))", {3, 5, 6}),
        ("(random.shuffle(cards := [2, 7]), cards[0])[1]", {2, 7}),
        ("int(random.random() * 3) + 1", {1, 2, 3}),
        ("round(random.uniform(1, 3))", {1, 2, 3}),
        ("4 if random.random() < 0.001 else 5", {4, 5}),
        ("4 if random.random() < 0 else 5", {5}),
        ("random.randint(1, 2) + random.randint(1, 2)", {2, 3, 4}),
        ("abs(random.randint(-3, 1))", {0, 1, 2, 3}),
        ("random.randint(0, 3) * 2 % 4", {0, 2}),
        ("(random.shuffle(deck := [*range(1, 9)]), deck.pop() // 2)[1]", {0, 1, 2, 3, 4}),
        ("min(random.randint(1, 20), 3)", {1, 2, 3}),
        ("{7: 1}.get(card := random.randint(6, 9), card)", {1, 6, 8, 9}),
        ("int(round(random.uniform(1, 2), 1) * 2)", {2, 3, 4}),
        ("int(isinstance(random.randint(1, 50), int))", {1}),
        ("random.choice(['a' * n for n in range(2, 30, 2)]).count('a')", {2, 4, 6, 8}),
        ("[5, 6][random.Random(1).getrandbits(1)]", {5, 6}),
    ],
)
def test_exactly_what_the_reference_can_draw_is_right(tmp_path, draw, possible):
    spec = spec_in(tmp_path, SAYS, f"import random\nprint('It is', {draw})")
    with closing(Judge(spec)) as judge:
        assert {n for n in range(-1, 10) if not converse(spec, f"It is {n}", judge=judge).faults} == possible


def test_a_fault_is_told_by_what_the_reference_could_have_said(tmp_path):
    spec = spec_in(tmp_path, SAYS, "import random\nprint('It is', random.randint(51, 100))")
    (fault,) = converse(spec, "It is 50").faults
    assert explain(fault) == 'The program said "It is 50", but in place of 50 it needs a number from 51 to 100.'


@pytest.mark.parametrize(("rate", "is_right"), [("1", False), ("0.9", True), ("0", False)])
def test_only_a_liar_may_contradict_itself(tmp_path, rate, is_right):
    spec = spec_in(tmp_path, GUESSING.replace("REPLIES", "500"), SECRET.replace("RATE", rate))
    record = converse(spec, "Guess? ", "HI\nGuess? ", "LO\nGuess? ")
    assert (not record.faults) is is_right
    assert is_right or explain(record.faults[0]).startswith("No secret fits all that the program said")


@pytest.mark.parametrize(
    ("reply", "typed"), [("candidate", ["500", "250", "375"]), ("candidates | max", ["1000", "999"])]
)
def test_the_player_knows_which_secrets_remain(tmp_path, reply, typed):
    spec = spec_in(tmp_path, GUESSING.replace("REPLIES", f"'{{{{ {reply} }}}}'"), SECRET.replace("RATE", "1"))
    record = converse(spec, *["Guess? ", "HI\nGuess? ", "LO\nGuess? "][: len(typed)])
    assert record.typed == typed


def test_a_loop_that_draws_again_can_be_followed(tmp_path):
    reference = """
        import random
        digits = []
        while len(digits) < 3:
            if (digit := random.choice("123456789")) not in digits:
                digits.append(digit)
        print("It is", "".join(digits))
    """
    record = converse(spec_in(tmp_path, SAYS, reference), "It is 951")
    assert (record.faults, record.undecided) == ([], "")


def test_running_out_of_steps_is_undecided_with_or_without_a_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(guide, "MAX_STEPS", 50)
    spec = spec_in(tmp_path, SAYS, "import random\nprint('It is', len(random.sample('abcdef', 4)))")
    with closing(Judge(spec)) as judge:
        records = [converse(spec, "It is 5", judge=judge) for _ in range(2)]
    for record in records:
        assert (record.faults, "ran out of steps" in record.undecided) == ([], True)


def test_the_reference_may_use_modules_files_and_the_streams(tmp_path):
    write(
        tmp_path / "dice.py", "from random import choice\ndef roll(): return choice(open('faces.txt').read().split())"
    )
    write(tmp_path / "faces.txt", "3 8")
    reference = """
        import os, sys, time, dice
        time.sleep(999)
        os.system("clear")
        sys.stdout.write("It is " + dice.roll())
        quit()
    """
    spec = spec_in(tmp_path, SAYS, reference)
    assert [bool(converse(spec, f"It is {n}").faults) for n in (3, 4, 8)] == [False, True, False]


@pytest.mark.parametrize(
    ("reference", "words"),
    [
        ("import random\nrandom.gauss(0, 1)", "solution.py:2: the reference cannot be followed: it uses random.gauss"),
        ("import random\nprint(random.random() ** 2)", "too many possible values"),
        ("import numpy as np\nnp.random.randint(3)", "it draws with numpy"),
        ("import subprocess\nsubprocess.run('true')", "it starts another program"),
        ("import itertools\nfor _ in itertools.count():\n    pass", "it loops without reading input or ending"),
        ("while True:\n    pass", "it loops without reading input or ending"),
        ("x = 0\nprint(1 / x)", "solution.py:2: the reference crashed after we typed nothing (ZeroDivisionError"),
    ],
)
def test_a_reference_that_cannot_be_followed_is_the_instructors_fault(tmp_path, reference, words):
    with pytest.raises(SpecError) as raised:
        converse(spec_in(tmp_path, SAYS, reference), "It is 1")
    assert words in str(raised.value)


def test_the_reference_may_import_everything_and_print_and_write_in_any_way(tmp_path, monkeypatch, capfd):
    reference = """
        from pathlib import Path
        from pprint import pprint
        from random import *
        scores = Path("scores.txt")
        pprint(f"It is {randint(1, 2) + 10 * scores.exists()}")
        scores.write_text("mine")
    """
    monkeypatch.chdir(tmp_path)
    spec = spec_in(tmp_path, SAYS, reference)
    scores = write(tmp_path / "scores.txt", "the instructor's")
    assert [bool(converse(spec, f"It is {n}").faults) for n in (1, 2, 12)] == [False, False, True]
    assert (scores.read_text(), capfd.readouterr().out) == ("the instructor's", "")


def test_the_reference_changes_nothing_outside_its_folder(tmp_path):
    notes = write(tmp_path / "notes", "kept")
    with pytest.raises(SpecError, match="outside its folder"):
        converse(spec_in(tmp_path, SAYS, f"open({str(notes)!r}, 'w')"), "It is 1")
    assert notes.read_text() == "kept"


def test_a_shuffled_deck_is_dealt_only_as_far_as_it_is_looked_at(tmp_path):
    reference = """
        import random
        deck = [(rank, suit) for rank in range(1, 14) for suit in "SHDC"]
        random.shuffle(deck)
        total = 0
        for _ in range(5):
            rank, suit = deck.pop()
            total += rank
            print(f"Card {rank} of {suit}")
        print("It is", total)
    """
    text = SAYS.replace("says:", "card: 'Card {rank:int} of {suit:word}', says:")
    spec = spec_in(tmp_path, text, reference)
    cards = "Card 13 of C\nCard 2 of H\nCard 2 of S\nCard 9 of D\nCard {} of S\nIt is {}"
    games = [converse(spec, cards.format(*values)) for values in ((1, 27), (1, 28), (2, 28))]
    assert [(bool(game.faults), game.undecided) for game in games] == [(False, ""), (True, ""), (True, "")]


def test_a_word_from_a_long_list_is_searched_by_what_is_seen_of_it(tmp_path):
    write(tmp_path / "words.txt", " ".join(map("".join, islice(product("abcdefghij", repeat=5), 56_000))))
    reference = """
        import random
        word, tried = random.choice(open("words.txt").read().split()), set()
        for _ in range(2):
            tried.add(input("Letter? "))
            print("Word:", "".join(letter if letter in tried else "x" for letter in word))
        print("It was", word)
    """
    text = "messages: {board: 'Word: {w:word}', end: 'It was {word:word}'}\nscenarios: [{title: A, input: [a, j]}]"
    spec = spec_in(tmp_path, text, reference)
    with closing(Judge(spec)) as judge:
        turns = [("Letter? ", "Word: xaxxa\nLetter? ", f"Word: xajxa\nIt was {word}") for word in ("eajia", "eajja")]
        games = [converse(spec, *game, judge=judge) for game in turns]
    assert [(bool(game.faults), game.undecided) for game in games] == [(False, ""), (True, "")]


def test_a_free_message_that_the_reference_may_leave_out_is_not_owed(tmp_path):
    text = SAYS.replace("says:", "title: {text: Dice, wording_only: true}, says:") + "\nreadings: [TITLED]"
    spec = spec_in(tmp_path, text, "TITLED = True\nif TITLED:\n    print('Dice')\nprint('It is 1')")
    assert [converse(spec, printed).differences for printed in ("It is 1", "Dice\nIt is 1")] == [[], []]


def test_a_long_game_is_replayed_once(tmp_path, monkeypatch):
    reference = "import random\nwhile True:\n    input(f'It is {random.randint(1, 6)}? ')"
    text = "limits: {turns: 900}\nmessages: {says: 'It is {n:int}?'}\nscenarios: [{title: A, replies: {says: y}}]"
    begun, begin = [], ReferenceProcess.begin
    monkeypatch.setattr(ReferenceProcess, "begin", lambda *arguments: begun.append(1) or begin(*arguments))
    game = converse(spec_in(tmp_path, text, reference), *(f"It is {1 + turn % 6}? " for turn in range(800)))
    assert (game.faults, game.undecided, len(begun)) == ([], "", 1)


@pytest.mark.parametrize(("reply", "words"), [("1 // 0", "division"), ("typed.__class__", "unsafe")])
def test_an_expression_that_fails_names_its_line(tmp_path, reply, words):
    spec = spec_in(tmp_path, GUESSING.replace("REPLIES", f"'{{{{ {reply} }}}}'"), SECRET.replace("RATE", "1"))
    with pytest.raises(SpecError, match=rf"spec.yaml:5: .* failed with .*{words}"):
        converse(spec, "Guess? ")


def test_the_rate_check_tells_90_from_50_and_spares_correct_programs():
    from math import comb

    check, hints = Across(value=Expression("1"), rate=0.9), 200
    failing = [k for k in range(hints + 1) if fault_in(check, [Sample([True] * k + [False] * (hints - k), 0, "none")])]

    def chance_of_failing(rate):
        return sum(comb(hints, k) * rate**k * (1 - rate) ** (hints - k) for k in failing)

    assert chance_of_failing(0.9) < 1e-7
    assert min(chance_of_failing(0.5), chance_of_failing(1)) > 1 - 1e-9


CRACKED = """
    messages: {ask: "Your code:", win: You cracked the code!}
    scenarios: [{title: Win, input: [1, 2], expect: [win]}]
    wording: {points: 1}
"""
CRACK = "while input('Your code: ') != '2':\n    pass\nprint('You cracked the code!')"


@pytest.mark.parametrize(
    "program",
    [
        f"print('Can you crack the code?')\n{CRACK}",
        f"print('You crack the code.')\n{CRACK}",
        CRACK.replace("pass", "print('Can you crack the code?')"),
        f"{CRACK}\nprint('Game 1 ended with You cracked the code!')",
    ],
    ids=["a challenge", "a rule", "in the middle", "a summary"],
)
def test_chatter_that_is_like_a_message_is_not_that_message(tmp_path, program):
    assert lost(graded(spec_in(tmp_path, CRACKED, CRACK), program)) == {}


@pytest.mark.parametrize(
    "program",
    [
        CRACK.replace("pass", "print('You craked the code!')"),
        CRACK.replace("pass", "print('Well, You cracked the code!')"),
        f"{CRACK}\nprint('Bye. You cracked the code!')",
    ],
    ids=["misspelt", "never said otherwise", "a sentence of its own"],
)
def test_a_message_at_the_wrong_moment_is_a_fault_in_any_dress(tmp_path, program):
    assert "where it should not" in lost(graded(spec_in(tmp_path, CRACKED, CRACK), program))["win"]


@pytest.mark.parametrize(("double", "square"), [(4, 9), (6, 4)])
def test_a_wrong_value_that_fits_another_secret_costs_nothing_later(tmp_path, double, square):
    text = """
        messages:
          {double: "Double: {double:int}", square: "Square: {square:int}", ask: "Guess:", hit: Found, miss: Nope}
        replies: {ask: 2}
        scenarios:
          - {id: clues, title: Clues, expect: [double, square], about: [{due: [double, square]}]}
          - {id: verdict, title: Verdict, expect: [ask], about: [{due: [hit, miss]}]}
    """
    game = """
        import random
        secret = random.randint(1, 9)
        print("Double:", 2 * secret)
        print("Square:", secret**2)
        print("Found" if int(input("Guess: ")) == secret else "Nope")
    """
    program = edited(game, "random.randint(1, 9)", "2", "2 * secret", str(double), "secret**2", str(square))
    assert list(lost(graded(spec_in(tmp_path, text, game), program))) == ["clues"]


RULES = """
    messages:
      short: Too short.
      kind: The word is {kind:word(palindromic, ordinary)}.
      size: "Length: {n:int}"
      ask: Word?
    replies: {ask: [ab, level]}
    scenarios: [{title: Short, expect: [short]}, {title: Kind, replies: {ask: melon}, expect: [kind, size]}]
    wording: {points: 1}
"""
WORDS = """
while len(word := input("Word? ")) < 3:
    print("Too short.")
print(f"The word is {'palindromic' if word == word[::-1] else 'ordinary'}.")
print("Length:", len(word))
"""


@pytest.mark.parametrize(
    ("program", "failing"),
    [
        ("print('I may say:\\n - Too short.')" + WORDS, []),
        ("print('Too short.')" + WORDS, ["short"]),
        (edited(WORDS, 'print("Too short.")', 'print("Too short.\\nLengths 3")'), []),
        (
            "input('Press Enter')" + edited(WORDS, 'input("Word? ")', 'print("Map") or input("Word? ")') + "input()",
            [],
        ),
        (edited(WORDS, 'print("Too', 'print(word, "Too'), []),
        (edited(WORDS, "ordinary", "ordinery"), ["wording"]),
        (edited(WORDS, "Length:", "The length is"), ["wording"]),
    ],
    ids=[
        "a list of rules",
        "no list",
        "a heading",
        "two pauses and chatter",
        "an echo",
        "a misspelt value",
        "common words",
    ],
)
def test_what_only_looks_like_a_fault_is_none(tmp_path, program, failing):
    assert list(lost(graded(spec_in(tmp_path, RULES, WORDS), program))) == failing


def test_a_fault_at_the_end_of_a_long_game_replays_no_more_than_one_of_a_short_game(tmp_path, monkeypatch):
    reference = """
        import random
        total = 0
        while input() == "y":
            die = random.randint(1, 6)
            total += die
            print("Roll", die, "total", total)
    """
    text = "messages: {roll: 'Roll {die:int} total {total:int}'}\nscenarios: [{title: A, input: [LINES]}]"
    begin, replays = ReferenceProcess.begin, []
    monkeypatch.setattr(ReferenceProcess, "begin", lambda *arguments: replays.append(1) or begin(*arguments))
    counts = []
    for turns in (10, 100):
        spec = spec_in(tmp_path, text.replace("LINES", "y, " * turns), reference)
        assert converse(spec, "", *(f"Roll 1 total {n}\n" for n in range(1, turns)), "Roll 1 total 0\n").faults
        counts.append(len(replays))
        replays.clear()
    assert counts[0] == counts[1]


def test_a_simulation_is_given_up_after_few_replays(tmp_path):
    reference = "import random\nprint('It is', sum(random.random() < 0.5 for _ in range(400)))"
    spec = spec_in(tmp_path, SAYS, reference)
    with closing(Judge(spec)) as judge:
        record = converse(spec, "It is 203", judge=judge)
        assert (record.faults, "ran out of steps" in record.undecided) == ([], True)
        assert judge.visits < 2000
