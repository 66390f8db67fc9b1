"""A tidy program plays game after game in one process, and nobody can tell."""

import importlib
import io
import os
import signal
from contextlib import closing

import pytest

from grader.runner.child import tidy
from grader.runner.child.cleanup import children_of
from grader.runner.types import Bounds, Ending
from tests.runner.playing import alive, converse, eventually, job, linux_only, run

FORGETFUL = """
    import random, sys, time
    from random import *
    def count(seen=[]):
        seen.append(1)
        return len(seen)
    try:
        print(left_over)
    except NameError:
        left_over = "remembered"
    print = lambda *words: sys.stdout.write(" ".join(map(str, words)) + "\\n")
    print(count(), gauss(0, 1), randint(1, 1000), time.time())
    seed(7)
    time.sleep(100)
    with sys.stdout:
        print(sys.stdin.readline(1))
    exit()
"""
STUBBORN = """
    while True:
        try:
            print(input())
        except:
            print("Again")
"""
TRACES = [
    "import random\nprint(random.randint(1, 1))\nrandom.randint = max",
    "import sys\nsys.path.append('x')\nprint(len(sys.path) - sys.path.index('x'))",
    "from sys import argv\nargv.append('x')\nprint(argv)",
    "from sys import *\nargv.append('x')\nprint(argv)",
    "import math\nprint(math.pi)\nsetattr(math, 'pi', 3)",
    "import math\nprint(math.pi)\nvars(math)['pi'] = 3",
    "import math\nprint(math.pi)\nmath.__dict__.update(pi=3)",
    "import math\nprint(math.pi)\ndel math.pi",
    "import math\nprint(math.pi)\nfor math.pi in [3]: pass",
    "import math\nprint(math.pi)\nexec('math.pi = 3')",
    "import sys\nprint('open')\nsys.stdout.close()",
    "import os\nos.system('clear' if 0 else 'echo x >> notes')",
    "import os\nrun = os.system\nrun('clear')",
    "import os as system\nsystem.write(1, b'x')",
    "import os\nos.system('clear')\nos.remove('helper.py')",
    "import os\nprint(os.name)\nos.name = 'nt'",
    "import os\nos.system('clear' if os.remove('helper.py') else 'cls')",
    "import helper\nhelper.items.append(1)\nprint(helper.items)",
    "import string\nstring.digits.append(1)\nprint(string.digits)",
    "def later():\n    try: yield\n    finally: print('freed')\nkept = later()\nnext(kept)",
    "class Late:\n    def __del__(self): print('freed')\nkept = Late()",
]


def players(session):
    """The processes that its zygote has forked."""
    return children_of(session._launcher.pid)


def player_of_a_game(session, *lines):
    with closing(session.start(1)) as game:
        game.read()
        [pid] = players(session)
        for line in lines:
            game.type(line)
            game.read()
    return pid


@linux_only
@pytest.mark.parametrize(
    ("source", "stays"),
    [
        (FORGETFUL, True),
        ("input()", True),
        ("import os\nos.system('cls' if os.name == 'nt' else 'clear')\ninput()", True),
        ("import gc\ninput()", False),
        ("input()\n1 / 0", False),
        ("input()\ninput()", True),
        ("import gc\ninput()\ninput()", False),
        (STUBBORN, False),
        ("input()\nhoard = 'x' * 50_000_000", False),
    ],
)
def test_a_process_stays_only_after_a_light_game_of_a_tidy_program(best_runner, source, stays):
    with closing(best_runner.open(job(source))) as session:
        first, second = player_of_a_game(session, "ab"), player_of_a_game(session, "ab")
    assert (first == second) == stays
    assert not alive(first) and not alive(second)


def test_a_later_game_is_as_if_it_were_the_first(best_runner):
    games = [(1, "none"), (2, "low"), (1, "none"), (3, "high"), (2, "none")]
    with closing(best_runner.open(job(FORGETFUL))) as session:
        together = [converse(session, "ab", seed=seed, lean=lean) for seed, lean in games]
    assert together == [run(best_runner, FORGETFUL, "ab", seed=seed, lean=lean) for seed, lean in games]
    assert together[0][-1].text == "a\n"


@pytest.mark.parametrize(
    "source",
    [
        "print(input(), input(), input())",
        STUBBORN,
        "try:\n    print(input(), input(), input())\nfinally:\n    print('Bye')",
        "try:\n    print(input(), input(), input())\nexcept:\n    1 / 0",
        "try:\n    print(input(), input(), input())\nexcept:\n    while True: pass",
    ],
)
def test_a_game_that_is_broken_off_leaves_nothing_to_the_next(best_runner, source):
    with closing(best_runner.open(job(source))) as session:
        converse(session, "a")
        later = converse(session, "b", "c", "d")
    assert later == run(best_runner, source, "b", "c", "d")


@pytest.mark.parametrize("source", TRACES)
def test_what_could_leave_a_trace_is_not_tidy(best_runner, source):
    assert not tidy.is_tidy(source.encode(), {"helper", "string"})
    with closing(best_runner.open(job(source, {"helper.py": "items = []", "string.py": "digits = []"}))) as session:
        assert converse(session) == converse(session)


def test_the_allowed_attributes_reach_nothing_shared_and_changeable():
    reached = {
        (name, attribute): getattr(module, attribute)
        for name in tidy.MODULES
        for module in [importlib.import_module(name)]
        for attribute in tidy.ATTRIBUTES.intersection(dir(module))
    }
    data = {key for key, value in reached.items() if not callable(value) and not isinstance(value, str | float)}
    # `statistics.random` is the module, which a tidy program may import anyway.
    assert data == {("sys", "stdin"), ("sys", "stdout"), ("sys", "stderr"), ("statistics", "random")}
    assert {attribute for name, attribute in reached.keys() - data if name in ("sys", "time")} == {
        "exit",
        "sleep",
        "time",
    }
    assert tidy.ATTRIBUTES.intersection(dir(io.TextIOWrapper)) == {"flush", "readline", "write"}


@linux_only
def test_each_game_gets_the_whole_time_and_no_more(best_runner):
    source = "while input() == 'go':\n    while True: pass\nsum(range(100_000))"
    with closing(best_runner.open(job(source, bounds=Bounds(cpu_seconds=0.1)))) as session:
        assert {converse(session, "")[-1].ending for _ in range(150)} == {Ending.EXITED}
        assert converse(session, "go")[-1].ending is Ending.CPU
        assert converse(session, "")[-1].ending is Ending.EXITED


@linux_only
def test_a_process_that_is_killed_between_games_is_replaced(best_runner):
    with closing(best_runner.open(job("print(input())"))) as session:
        pid = player_of_a_game(session, "one")
        os.kill(pid, signal.SIGKILL)
        assert eventually(lambda: players(session) not in ([], [pid]))
        assert converse(session, "two")[-1].text == "two\n"


@linux_only
def test_an_untidy_program_cannot_ask_to_stay(best_runner):
    forged = b"\xffgrturn\x1fstays\x1f\x1f0\x1fFalse\x1f0\x1f0\x1f\x1f\xfe"
    source = f"import io, posix\ninput()\nposix.write(1, {forged!r})\nposix.read(0, 1)"
    with closing(best_runner.open(job(source))) as session:
        assert player_of_a_game(session, "") != player_of_a_game(session, "")


ENDLESS = {
    "spins": ("stage = 'a'\nwhile stage != 'done':\n    stage = 'b' if stage == 'a' else 'a'", Ending.CPU, 2),
    "prints": ("while True:\n    print('again')\n    continue", Ending.OUTPUT, 1),
    "calls": (
        "def f(a=[1]):\n    return a[0]\ndef g():\n    while f():\n        for _ in 'ab': f()\ng()",
        Ending.CPU,
        4,
    ),
    "after honest work": ("for n in range(10**6): pass\nwhile n:\n    pass", Ending.CPU, 2),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_a_loop_that_repeats_itself_is_not_waited_out(runner, name):
    source, ending, line = ENDLESS[name]
    bounds = Bounds(cpu_seconds=60, output_kb=10**6)
    with closing(runner.open(job(source, bounds=bounds))) as session, closing(session.start(1)) as game:
        turn = game.read()
        assert game.seconds < bounds.cpu_seconds / 2
    waited_out = run(runner, source + "\nimport gc", bounds=Bounds(cpu_seconds=1 if "honest" in name else 0.2))[-1]
    assert (turn.ending, turn.place.line, turn.text) == (ending, line, waited_out.text)
    assert (waited_out.ending, waited_out.place) == (ending, turn.place)


# In each, the variables of the loop's own frame look the same round after round, and yet it ends.
ENDS_AT_LAST = [
    "for _ in [0] * 1_000_000:\n    while False or _:\n        pass",
    "for _ in [0] * 1_000_000:\n    while True:\n        break",
    "left = iter([1] * 1_500_000)\nwhile next(left, 0):\n    pass",
    "import random\nwhile random.random() > 2e-5 or random.random() > 0.3:\n    pass",
    "import time\nend = time.time() + 300\nwhile time.time() < end:\n    pass",
    "def go(n=[0]):\n    n[0] += 1\n    return n[0] < 600_000\nwhile go():\n    pass",
    "def make(n):\n def go():\n  nonlocal n\n  n -= 1\n  return n\n return go\ngo = make(900_000)\nwhile go():\n pass",
    "take = ([0] + [1] * 2_000_000).pop\nwhile take():\n    pass",
    "n = 0\ndef go():\n    global n\n    n += 1\ndef run():\n    while n < 900_000:\n        go()\nrun()",
    "while sum([0 for _ in [0] * 3_000_000]):\n    pass",
]


@pytest.mark.parametrize("source", ENDS_AT_LAST)
def test_a_loop_that_only_seems_to_repeat_itself_runs_to_its_end(best_runner, source):
    assert tidy.is_tidy(source.encode(), set())
    [turn] = run(best_runner, source + "\nprint('done')", bounds=Bounds(cpu_seconds=30))
    assert (turn.ending, turn.text) == (Ending.EXITED, "done\n")


BUSY_LOOP = "n = 0\nwhile n < 600_000:\n    n += 1\n"
HARD_TO_SEARCH = {
    "a long source": "".join(f"name_{n} = [{n}, {n} + 1]\n" for n in range(1500)) + BUSY_LOOP,
    "long texts": "pages = ['x' * 900_000] * 900\n" + BUSY_LOOP,
    "a full stack": "def down(n):\n if n: return down(n - 1)\n while n < 600_000:\n  n += 1\ndown(996)\n",
}


@pytest.mark.parametrize("name", HARD_TO_SEARCH)
def test_the_search_for_an_endless_loop_does_a_right_program_no_harm(best_runner, name):
    source = HARD_TO_SEARCH[name] + "print('done')"
    assert tidy.is_tidy(source.encode(), set())
    [turn] = run(best_runner, source, bounds=Bounds(cpu_seconds=30))
    assert (turn.ending, turn.text) == (Ending.EXITED, "done\n")


def test_one_endless_loop_that_shows_in_two_ways_leaves_honest_work_its_time(best_runner):
    source = """
        word = input()
        while word != "ok":
            if word:
                print("again")
        for n in range(3_000_000): pass
    """
    with closing(best_runner.open(job(source, bounds=Bounds(cpu_seconds=30)))) as session:
        endings = [converse(session, word)[-1].ending for word in ("", "bad", "ok")]
    assert endings == [Ending.CPU, Ending.CPU, Ending.EXITED]
