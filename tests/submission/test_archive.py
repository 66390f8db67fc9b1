import ntpath
import posixpath
import random
import stat
import tracemalloc
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.spec.options import Limits
from grader.submission.archive import Archive
from grader.submission.model import Unreadable
from grader.submission.paths import safe_path
from grader.submission.read import read_submission
from tests.submission.gathering import gather

GAME = b"print('hi')\n"
PIECES = [
    "..",
    ".",
    "/",
    "\\",
    "//",
    "C:",
    "c:\\",
    " ",
    "...",
    "\0",
    "\n",
    "\x1b",
    "a",
    "é",
    "e\u0301",
    ".py",
    "\udc80",
]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.integers(0, 0x2FF).map(chr), max_size=10).map("".join))
def test_no_name_reaches_outside_on_any_system(name):
    path = safe_path(name)
    assert posixpath.normpath(posixpath.join("/box", path, "x")).startswith("/box/")
    assert ntpath.normpath(ntpath.join("D:\\box", path, "x")).startswith("D:\\box\\")
    assert safe_path(path) == path
    assert path.encode().decode() == path
    assert not any(character < " " for character in path)


@pytest.mark.parametrize(
    ("stored", "path"),
    [
        ("hw\\game.py", "hw/game.py"),
        ("../../game.py", "game.py"),
        ("/tmp/game.py", "tmp/game.py"),
        ("C:\\Users\\ada\\game.py", "Users/ada/game.py"),
        ("ada/../bea/game.py", "ada/bea/game.py"),
        ("Zoe\u0308/game.py", "Zoë/game.py"),
    ],
)
def test_members_get_safe_paths(zipped, stored, path):
    with Archive(zipped({stored: GAME, "empty\\": b""})) as archive:
        assert [(member.path, archive.read(member)) for member in archive.members] == [(path, GAME)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_without_the_utf8_flag(zipped, encoding):
    name = "Zoë.py".encode(encoding)
    with Archive(zipped({"x" * len(name): GAME}).replace(b"x" * len(name), name)) as archive:
        assert [(member.path, archive.read(member)) for member in archive.members] == [("Zoë.py", GAME)]


def test_a_name_that_claims_to_be_utf8_and_is_not_is_damage(zipped):
    with pytest.raises(Unreadable, match="is damaged"):
        Archive(zipped({"Zoë.py": GAME}).replace("ë".encode(), b"\x89e"))


def test_the_later_of_two_entries_counts_unless_it_climbs(zipped):
    data = zipped([("game.py", b"old"), ("game.py", b"new"), ("../game.py", b"other")])
    assert gather("ada", {"a.zip": data}, Limits()).files == {"a.zip/game.py": b"new"}


def test_a_member_past_the_callers_limit_is_refused(zipped):
    with Archive(zipped({"big": bytes(2**21)})) as archive, pytest.raises(Unreadable, match="limit of 1 MB"):
        archive.read(archive.members[0], limit=2**20)


def test_a_zip_that_cannot_be_opened(tmp_path):
    with pytest.raises(Unreadable, match="cannot be read"):
        Archive(tmp_path / "gone.zip")


def test_an_index_past_the_limit_is_refused(zipped):
    with pytest.raises(Unreadable, match="too many files"):
        Archive(zipped({f"{number:0100}": b"" for number in range(1500)}), index_mb=0.1)


def test_unreadable_members_are_named_and_the_rest_is_kept(zipped):
    link = zipfile.ZipInfo("link.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    locked = bytearray(zipped({"game.py": GAME}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    submission = gather(
        "ada",
        {
            "a.zip": zipped([(link, b"../outside.py"), ("game.py", GAME)]),
            "b.zip": bytes(locked),
            "c.zip": zipped({"game.py": GAME}, zipfile.ZIP_STORED).replace(b"hi", b"ho"),
            "d.zip": zipped({"game.py": GAME})[:-30],
            "e.zip": zipped({"game.py": GAME}, zipfile.ZIP_BZIP2),
            "f.tar.gz": b"",
        },
        Limits(),
    )
    assert submission.files == {"a.zip/game.py": GAME}
    for start in [
        "a.zip/link.py was left out: it is a link",
        "b.zip/game.py was left out: it is locked with a password",
        "c.zip/game.py was left out: it is damaged",
        "d.zip was left out: it is damaged or is not a zip file",
        "e.zip/game.py was left out: it is packed by an unusual method",
        "f.tar.gz was left out: it is an archive of a kind that is not opened",
    ]:
        assert any(note.startswith(start) for note in submission.notes), start


@pytest.mark.parametrize("honest", [True, False])
def test_a_bomb_is_never_unpacked(zipped, honest):
    size = 30 * 2**20
    data = zipped({"bomb.py": bytes(size), "game.py": GAME})
    if not honest:
        data = data.replace(size.to_bytes(4, "little"), (10).to_bytes(4, "little"))
    tracemalloc.start()
    submission = gather("ada", {"a.zip": data}, Limits(upload_mb=1))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert submission.files == {"a.zip/game.py": GAME}
    assert submission.skipped == ("a.zip/bomb.py",)
    assert peak < 2**21


def test_zips_in_zips_stop_at_the_limit(zipped, tmp_path):
    data = zipped({"4.py": GAME})
    for depth in (3, 2, 1):
        data = zipped({f"{depth}.py": GAME, "in.zip": data})
    (tmp_path / "ada.zip").write_bytes(data)
    submission = read_submission(tmp_path / "ada.zip", Limits())
    assert submission.name == "ada"
    assert list(submission.files) == ["1.py", "in.zip/2.py", "in.zip/in.zip/3.py"]
    assert "limit of 3 zips inside one another" in submission.notes[0]


def test_a_wide_tree_of_zips_is_cut_short(zipped):
    data = zipped({"x.txt": b"x"})
    for _ in range(2):
        data = zipped({f"{number}.zip": data for number in range(100)})
    submission = gather("ada", {"a.zip": data, "game.py": GAME, "essay.pdf": b"%PDF-"}, Limits(upload_files=50))
    assert {"game.py", "essay.pdf"} <= set(submission.files)
    assert "limit of 50 files" in submission.notes[0]


def test_a_zip_damaged_anywhere_never_raises(zipped):
    whole = zipped({"hw/gamé.py": GAME * 9, "in.zip": zipped({"a.pdf": b"%PDF-"})})
    draw = random.Random(4)
    for _ in range(500):
        data = bytearray(whole)
        for _ in range(draw.randint(1, 4)):
            data[draw.randrange(len(data))] = draw.choice([0, 255, draw.randrange(256)])
        submission = gather("ada", {"a.zip": bytes(data)}, Limits())
        assert all(path == safe_path(path) for path in submission.files)
