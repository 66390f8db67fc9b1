import errno
import os
import stat
import sys

import pytest

from grader.errors import UsageError
from grader.files import write_atomically


def test_text_is_utf8_with_its_own_line_ends_in_a_new_folder(tmp_path):
    write_atomically(tmp_path / "new/a.csv", "Zoë\r\nb\n")
    assert [(file.name, file.read_bytes()) for file in (tmp_path / "new").iterdir()] == [
        ("a.csv", b"Zo\xc3\xab\r\nb\n")
    ]


@pytest.mark.parametrize(
    ("fault", "raised", "said"),
    [
        (OSError(errno.ENOSPC, "No space"), UsageError, "the disk is full"),
        (OSError(errno.EACCES, "Denied"), UsageError, "Close any program that has it open"),
        (OSError(errno.EROFS, "Read-only file system"), UsageError, "Read-only file system. Choose another place"),
        (KeyboardInterrupt(), KeyboardInterrupt, None),
    ],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, fault, raised, said):
    def fail(*_):
        raise fault

    write_atomically(tmp_path / "a", b"old")
    monkeypatch.setattr(os, "replace", fail)
    with pytest.raises(raised, match=said):
        write_atomically(tmp_path / "a", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_folder_or_a_file_in_the_way(tmp_path):
    write_atomically(tmp_path / "a", b"")
    with pytest.raises(UsageError, match="it is a folder"):
        write_atomically(tmp_path, b"")
    with pytest.raises(UsageError, match="is a file, not a folder"):
        write_atomically(tmp_path / "a/b", b"")


@pytest.mark.skipif(sys.platform == "win32", reason="needs modes, links and pipes")
def test_modes_links_and_pipes_survive(tmp_path):
    (tmp_path / "private").touch(mode=0o600)
    (tmp_path / "link").symlink_to("private")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "private").read_bytes() == b"new"
    assert stat.S_IMODE((tmp_path / "private").stat().st_mode) == 0o600

    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        write_atomically(tmp_path / "pipe", b"through")
        assert pipe.read() == b"through"
