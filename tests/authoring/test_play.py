"""`grader play`, at a real terminal."""

import json
import sys

import pytest

from tests.helpers import cli, write
from tests.shipping.parity import parity
from tests.shipping.terminal import in_a_terminal

DIE = "import random\nprint('Roll', random.randint(1, 6), 'for', input('Name? '))\n"
SPEC = """\
messages: {roll: "Roll {number:int} for {name:word}"}
scenarios: [{id: roll, title: Rolls, input: [Ada], repeat: 4, expect: [roll]}]
"""


def play(*arguments):
    return in_a_terminal(sys.executable, "-m", "grader", "play", *arguments)


@pytest.fixture
def spec(tmp_path):
    return parity(tmp_path, SPEC, DIE)


def test_a_failed_game_comes_again_with_its_draws(spec, tmp_path):
    program = write(tmp_path / "game.py", DIE.replace("1, 6", "1000, 999999"))
    checked = cli("check", program, "--spec", spec, "--seed", "3", "--json", tmp_path / "result.json")
    assert f"grader play {program} --spec {spec} --seed 3 --item roll" in checked.stdout
    last_turn = json.loads((tmp_path / "result.json").read_bytes())["items"][0]["failure"]["exchanges"][-1]
    with play(program, "--spec", spec, "--seed", "3", "--item", "roll") as terminal:
        terminal.expect("Enter after each: Ada")
        terminal.expect_exact("Name? ")
        terminal.sendline("Ada")
        assert last_turn["printed"][0]["text"] in terminal.read().splitlines()
        assert terminal.wait() == 0


@pytest.mark.parametrize(("options", "opening"), [([], "Name"), (["--item", "roll"], "does not fail now")])
def test_ctrl_c_ends_an_ordinary_game(spec, tmp_path, options, opening):
    with play(write(tmp_path / "game.py", DIE), "--spec", spec, *options) as terminal:
        terminal.expect(opening)
        terminal.expect_exact("? ")
        terminal.sendintr()
        assert "grader/" not in terminal.read()
        assert terminal.wait() == 130


def test_wrong_calls(spec, tmp_path):
    done = cli("play", write(tmp_path / "game.py", DIE), "--spec", spec, "--item", "rol")
    assert (done.returncode, '"roll"' in done.stderr) == (2, True)
    done = cli("play", write(tmp_path / "essay/notes.txt", "Hello").parent, "--spec", spec)
    assert (done.returncode, "notes.txt" in done.stderr) == (2, True)
