"""The audit hook alone, which is all that guards files on macOS and Windows."""

import socket
import subprocess
import sys
from contextlib import closing

import pytest

from grader.runner import make_runner
from grader.runner.types import PROTECTIONS, Ending
from tests.runner.playing import run


@pytest.fixture(scope="module")
def guarded():
    with closing(make_runner(without=set(PROTECTIONS) - {"audit"})) as runner:
        yield runner


@pytest.mark.parametrize(
    "accident",
    [
        "grades.read_text()",
        "grades.write_text('')",
        "grades.unlink()",
        "grades.rename('mine')",
        "os.replace('game.py', grades)",
        "shutil.rmtree(grades.parent)",
        "shutil.copy('game.py', grades)",
        "os.listdir(grades.parent)",
        "os.mkdir(grades.parent / 'new')",
        "os.chdir(grades.parent); os.remove(grades.name)",
        "__import__('sqlite3').connect(grades)",
    ],
)
def test_other_files_are_out_of_reach(guarded, tmp_path, accident):
    grades = tmp_path / "grades.csv"
    grades.write_text("ada,100")
    turn = run(guarded, f"import os, pathlib, shutil\ngrades = pathlib.Path({str(grades)!r})\n{accident}")[-1]
    assert (turn.ending, turn.crash.kind) == (Ending.CRASHED, "PermissionError")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["ada,100"]


def test_a_missing_file_is_still_a_missing_file(guarded, tmp_path):
    assert run(guarded, f"open({str(tmp_path / 'words.txt')!r})")[-1].crash.kind == "FileNotFoundError"


def test_the_network_is_out_of_reach(guarded):
    with socket.create_server(("127.0.0.1", 0)) as server:
        turn = run(guarded, f"import socket\nsocket.create_connection({server.getsockname()})")[-1]
    assert turn.crash.kind == "PermissionError"


def test_other_processes_are_out_of_reach(guarded):
    with subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as bystander:
        assert run(guarded, f"import os\nos.kill({bystander.pid}, 9)")[-1].crash.kind == "PermissionError"
        assert bystander.poll() is None


def test_a_program_may_end_its_own_child(guarded):
    source = "import subprocess, sys\nsubprocess.Popen([sys.executable, '-c', 'import time; time.sleep(9)']).kill()"
    assert run(guarded, source)[-1].ending is Ending.EXITED
