import errno
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from grader.errors import GraderError, UsageError
from grader.runner import make_runner
from grader.runner.child.cleanup import children_of
from grader.runner.scratch import disk_errors
from grader.runner.types import Bounds, Ending
from tests.runner.playing import alive, converse, eventually, job, linux_only, output

pytestmark = linux_only

BRIEF = Bounds(cpu_seconds=0.1)
FAMILY = "import os\nprint(os.getppid())\ninput()"
GRADER = """
import sys
from grader.runner import make_runner
from grader.runner.types import Bounds, Job
source = b"import os, subprocess\\nprint(os.getpid(), os.getppid(), subprocess.Popen(['sleep', '30']).pid)\\n"
source += b"input()\\nwhile True: pass"
game = make_runner(kind="fork").open(Job({"a.py": source}, "a.py", bounds=Bounds(cpu_seconds=30))).start(1)
pids = game.read().text
game.type("")
print(pids, end="", flush=True)
game.read()
"""


@pytest.fixture
def forking():
    """A fork runner, and its server's pid."""
    before = set(children_of(os.getpid()))
    with closing(make_runner(kind="fork")) as runner:
        [server] = set(children_of(os.getpid())) - before
        yield runner, server


@pytest.mark.parametrize("death", [signal.SIGKILL, signal.SIGINT])
def test_nothing_is_left_when_the_grader_dies(tmp_path, death):
    with subprocess.Popen(
        [sys.executable, "-c", GRADER],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as grader:
        pids = [*map(int, grader.stdout.readline().split()), *children_of(grader.pid)]
        assert sum(map(alive, pids)) == 4
        grader.send_signal(death)
    assert eventually(lambda: not any(map(alive, pids)))
    assert list(tmp_path.iterdir()) == []


KILLED_AT_FIRST_FOLDER = """
import os, signal
from grader.runner import make_runner
real_mkdir = os.mkdir
def mkdir(path, *rest):
    real_mkdir(path, *rest)
    print(path, flush=True)
    os.kill(os.getpid(), signal.SIGKILL)
os.mkdir = mkdir
make_runner(kind="fork")
"""


def test_nothing_is_left_when_the_grader_is_killed_as_it_starts(tmp_path):
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    grader = subprocess.run([sys.executable, "-c", KILLED_AT_FIRST_FOLDER], capture_output=True, env=environment)
    assert (grader.returncode, b"grader-" in grader.stdout) == (-signal.SIGKILL, True)
    assert eventually(lambda: not any(tmp_path.iterdir()))


def test_a_game_that_is_killed_before_its_orders_come_is_replaced(forking):
    with closing(forking[0].open(job(FAMILY))) as session:
        zygote = int(converse(session, "")[0].text)
        assert eventually(lambda: children_of(zygote))
        [waiting] = children_of(zygote)
        os.kill(waiting, signal.SIGKILL)
        assert eventually(lambda: set(children_of(zygote)) - {waiting})
        assert converse(session, "")[-1].ending is Ending.EXITED


def test_a_dead_server_is_replaced_and_the_game_goes_on(forking):
    runner, server = forking
    with closing(runner.open(job("print(input())"))) as session:
        game = session.start(1)
        game.read()
        os.kill(server, signal.SIGKILL)
        game.type("still here")
        assert game.read().text == "still here\n"
    assert output(runner, "print('next')") == "next\n"


def test_a_dead_zygote_is_replaced(forking):
    with closing(forking[0].open(job(FAMILY))) as session:
        zygote = int(converse(session)[0].text)
        os.kill(zygote, signal.SIGKILL)
        assert eventually(lambda: not alive(zygote))
        assert converse(session, "")[-1].ending is Ending.EXITED


def test_a_game_killed_with_its_zygote_is_not_the_students_fault(forking):
    with closing(forking[0].open(job(FAMILY))) as session:
        game = session.start(1)
        os.killpg(int(game.read().text), signal.SIGKILL)
        game.type("")
        with pytest.raises(GraderError, match="failed during a game: it was killed"):
            game.read()
        assert converse(session, "")[-1].ending is Ending.EXITED


def test_without_seccomp_a_process_in_its_own_session_is_still_found():
    source = "import subprocess\nprint(subprocess.Popen(['sleep', '30'], start_new_session=True).pid)"
    with closing(make_runner(kind="fork", without=["seccomp"])) as runner:
        assert not alive(int(output(runner, source)))


@pytest.mark.parametrize("kind", ["fork", "spawn", "pipe"])
def test_submissions_leak_no_descriptor_process_or_file(kind, tmp_path, monkeypatch):
    def held():
        return len(os.listdir("/proc/self/fd")), len(children_of(os.getpid())), len(list(tmp_path.rglob("*")))

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    before = held()
    with closing(make_runner(kind=kind)) as runner:
        opened = held()
        for source in ("input()", "1 / 0", "open('x', 'w')", "print('x' * 10**7)"):
            with closing(runner.open(job(source))) as session:
                session.start(1)
                session.start(2).read()
        assert held() == opened
    assert held() == before


@pytest.mark.parametrize(
    ("python", "words"), [("no-such-python", "There is no program"), ("true", "does not run as Python")]
)
def test_a_bad_interpreter_is_a_usage_error(python, words):
    with pytest.raises(UsageError, match=words):
        make_runner(python)


def stand_in(folder, script):
    path = folder / "python"
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


def test_an_old_interpreter_is_a_usage_error(tmp_path):
    with pytest.raises(UsageError, match=r"is Python 2\.7"):
        make_runner(stand_in(tmp_path, "echo 2 7 $0"))


@pytest.mark.parametrize(("kind", "words"), [("fork", "does not start under"), ("pipe", "Could not prepare")])
def test_an_interpreter_that_cannot_run_our_code_is_the_graders_fault(tmp_path, kind, words):
    with (
        closing(make_runner(stand_in(tmp_path, "echo 3 12 $0"), kind)) as runner,
        pytest.raises(GraderError, match=words),
    ):
        output(runner, "pass")


@pytest.mark.parametrize("kind", ["fork", "spawn"])
def test_an_interpreter_that_has_vanished_is_the_graders_fault(tmp_path, kind):
    with (
        pytest.raises(GraderError, match="Could not start"),
        closing(make_runner(stand_in(tmp_path, f"echo 3 12 {tmp_path}/gone"), kind)) as runner,
    ):
        output(runner, "pass")


def test_the_runner_is_chosen_by_the_environment(monkeypatch):
    monkeypatch.setenv("GRADER_RUNNER", "thread")
    with pytest.raises(UsageError, match="Set GRADER_RUNNER to fork or spawn or pipe"):
        make_runner()


def test_a_full_disk_is_a_clear_error():
    with pytest.raises(UsageError, match="temporary files is full"), disk_errors():
        Path("/dev/full").write_text("x")
    with pytest.raises(GraderError, match="scratch folder"), disk_errors():
        raise OSError(errno.EIO, "Input/output error")


@pytest.mark.parametrize("minor", [8, 10, 12, 13])
def test_other_versions_of_python_run_programs(minor):
    found = [
        *Path.home().glob(f".pyenv/versions/3.{minor}.*/bin/python"),
        shutil.which(f"python3.{minor}", path=os.defpath),
    ]
    if not found[0]:
        pytest.skip(f"Python 3.{minor} is not installed")
    source = "import pathlib, random, sys\npathlib.Path('a').touch()\nopen('a')\n"
    source += "print(sys.version_info[1], random.randint(1, 9), input())\nwhile 1:\n    x = 1"
    with closing(make_runner(str(found[0]))) as runner, closing(runner.open(job(source, bounds=BRIEF))) as session:
        turn = converse(session, "é", lean="high")[-1]
    assert (turn.text, turn.ending) == (f"{minor} 9 é\n", Ending.CPU)
