import random

import pytest

from grader.runner.child.wire import START, at, turn
from grader.runner.marks import MarkReader, start_of
from grader.runner.types import Crash, Ending, Place, Turn

WAIT = turn("waiting", ("é.py", 3), True, 5, 9, "", "")
CRASH = turn("crashed", ("", 0), False, 5, 9, "ValueError", "two\x1fparts\nand lines")
PIECES = [WAIT, CRASH, at(("a.py", 7)), "Zoë 🎉".encode(), b"\r\n", b"\r", b"\xff", b"\xfe", START, b"x" * 9000]


def turns_of(chunks):
    reader = MarkReader()
    for chunk in chunks:
        reader.feed(chunk)
    return [report.turn for report in reader.reports]


def test_marks_become_turns():
    assert turns_of([at(("a.py", 7)) + "é\r\n".encode() + at(("a.py", 8)) + b"? " + WAIT + CRASH]) == [
        Turn("é\n? ", Ending.WAITING, ((0, Place("a.py", 7)), (2, Place("a.py", 8))), Place("é.py", 3), drew=True),
        Turn("", Ending.CRASHED, crash=Crash("ValueError", "two\x1fparts\nand lines")),
    ]


@pytest.mark.parametrize("seed", range(5))
def test_chunking_never_changes_the_turns(seed):
    chance = random.Random(seed)
    for _ in range(40):
        pieces = [*chance.choices(PIECES, k=12), WAIT]
        stream = b"".join(pieces)
        edges = [len(b"".join(pieces[:n])) + chance.randint(-3, 3) for n in range(1, len(pieces))]
        cuts = sorted(max(cut, 0) for cut in edges + chance.choices(range(len(stream)), k=20))
        whole = turns_of([stream])
        assert len(whole) == pieces.count(WAIT) + pieces.count(CRASH)
        assert turns_of(stream[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)) == whole


def test_a_flood_is_cut_at_a_line_end_with_its_origins():
    place = Place("a.py", 1)
    kept = start_of(Turn("abcde\n" * 1000, Ending.OUTPUT, ((0, place), (5000, place))))
    assert (kept.text, kept.origins) == ("abcde\n" * 250, ((0, place),))
