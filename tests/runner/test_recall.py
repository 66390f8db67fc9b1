"""A game that repeats an earlier one needs no process, and nobody can tell."""

import random
from contextlib import closing

import pytest

from tests.runner.playing import converse, job, run

SOURCE = """
    import random, time
    total = 0
    while (word := input(f"{total}? ")) != "end":
        total += random.randint(1, 999) if word == "draw" else time.time() if word == "time" else int(word)
"""


def test_games_are_as_if_each_were_the_only_one(best_runner):
    chance = random.Random(0)
    games = [chance.choices(["1", "1", "1", "end", "draw", "time", "crash"], k=chance.randrange(4)) for _ in range(40)]
    with closing(best_runner.open(job(SOURCE))) as session:
        for seed, lines in enumerate(games):
            assert converse(session, *lines, seed=seed) == run(best_runner, SOURCE, *lines, seed=seed)


@pytest.mark.parametrize(("source", "line", "more"), [(SOURCE, "1", 0), (SOURCE, "draw", 1), ("import gc", "1", 1)])
def test_only_a_tidy_game_without_draws_is_recalled(runner, monkeypatch, source, line, more):
    with closing(runner.open(job(source))) as session:
        first, _ = converse(session, line, "end"), converse(session, line, "end")
        launches, launch = [], session._launcher.launch
        monkeypatch.setattr(session._launcher, "launch", lambda *given: launches.append(given) or launch(*given))
        assert (converse(session, line, "end"), len(launches)) == (first, more)


@pytest.mark.parametrize("known", [["1"] * 70, ["2", " " * 9000 + "3", "4"], ["١" * 25] * 50])
def test_a_game_goes_on_rightly_from_any_known_start(runner, known):
    with closing(runner.open(job(SOURCE))) as session:
        converse(session, "end")
        converse(session, *known, "end")
        assert converse(session, *known, "5", "end") == run(runner, SOURCE, *known, "5", "end")


def test_after_a_runaway_every_turn_is_seen_and_timed_by_itself(best_runner, monkeypatch):
    ahead = []
    with closing(best_runner.open(job("while input() != 'spin': pass\nwhile True: pass"))) as session:
        start_game = session.start_game
        monkeypatch.setattr(session, "start_game", lambda *given: ahead.append(given[-1]) or start_game(*given))
        for lines in (["a"], ["a"], ["a", "spin"], ["a", "b"]):
            converse(session, *lines)
    assert list(map(list, ahead)) == [[], [], ["a", "spin"], []]
