"""A right game that a program repeats in each round is judged once, and no verdict depends on that."""

import pytest

from grader.grading.playing import Tournament
from tests.helpers import edited, lost

DOUBLE = "print('Twice that is', 2 * int(input('Number? ')))\n"
SPEC = """
messages: {ask: "Number?", twice: "Twice that is {n:int}"}
scenarios: [{id: doubles, title: Doubles, repeat: 9, replies: {ask: 4}, expect: [twice]}]
"""
FAILS_ON_SIX = "n = int(input('Number? '))\nprint('Twice that is', 0 if n == 6 else 2 * n)\n"


@pytest.fixture
def judged(monkeypatch):
    games, converse = [], Tournament._converse
    monkeypatch.setattr(Tournament, "_converse", lambda *given: games.append(converse(*given)) or games[-1])
    return games


@pytest.mark.parametrize("opening", ["", "import gc\n"], ids=["tidy", "untidy"])
def test_every_round_is_played_but_only_one_is_judged(grade, judged, opening):
    result = grade(SPEC, DOUBLE, opening + DOUBLE)
    assert (result.score, result.games, len(judged)) == (result.max_score, 9, 1)


@pytest.mark.parametrize(
    "edits",
    [
        ("ask: 4", "ask: '{{ round }}'"),
        ("ask: 4", "ask: '{{ game }}'"),
        ("ask: 4", "ask: '{{ luck % 3 + 4 }}'"),
        ("ask: 4", "ask: '{{ n }}'", "scenarios:", "remember: {start: {n: '{{ round }}'}}\nscenarios:"),
        ("replies: {ask: 4}, ", "", "scenarios:", "answers: {ask: [4, 5, 6]}\nscenarios:"),
    ],
)
def test_rounds_that_may_type_other_lines_are_each_judged(grade, edits):
    assert list(lost(grade(edited(SPEC, *edits), DOUBLE, FAILS_ON_SIX))) == ["doubles"]


def test_a_program_that_says_something_else_in_a_later_round_is_found_out(grade, monkeypatch):
    start = Tournament.run
    rounds = iter([DOUBLE] * 3 + [DOUBLE.replace("2 *", "3 *")] * 99)

    def run(tournament, like, dialect):
        session = tournament._session
        tournament._session = tournament._repeats._session = session.copy(next(rounds).encode())
        return start(tournament, like, dialect)

    monkeypatch.setattr(Tournament, "run", run)
    assert list(lost(grade(SPEC, DOUBLE, DOUBLE))) == ["doubles"]


def test_a_game_that_leaned_on_a_forgotten_phrase_is_judged_anew(grade):
    table = "n = int(input('Size: '))\nfor row in range(1, n + 1):\n    print(*range(row, row * END + 1, row))\n"
    spec = """
    scenarios:
      - {id: small, title: Small, input: [4], expect: ["1 2 3 4", "2 4 6 8", "3 6 9 12", "4 8 12 16"]}
      - {id: one, title: One, input: [1], expect: [Done]}
      - {id: large, title: Large, input: [6], expect: ["6 12 18 24 30 36"]}
    wording: {points: 10}
    """
    whole, half = (table.replace("END", end) + "print('Done')\n" for end in ("n", "row"))
    result = grade(spec, whole, half)
    assert "one" not in lost(result)
    assert result.games <= 7
