"""Each protection is tried with the others off, as root and as an ordinary user."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from contextlib import closing
from pathlib import Path

import pexpect
import ptyprocess
import pytest

import grader
from grader.runner import make_runner
from grader.runner.types import PROTECTIONS
from tests.runner.playing import job, linux_only, output, run

pytestmark = linux_only

ORDINARY_USER = 54321
SYSTEM_PYTHON = "/usr/bin/python3"
FILES = {"read", "list", "link", "write"}
EVERYTHING = FILES | {"grader", "truncate", "chmod", "tcp", "udp", "signal", "environ"}
STOPS = {
    "landlock": FILES | {"grader", "environ"},
    "landlock landlock-signals": FILES | {"grader", "environ", "truncate", "tcp", "signal"},
    "seccomp": {"truncate", "chmod", "tcp", "udp", "signal"},
    "user": FILES | {"truncate", "chmod", "signal", "environ"},
    "audit": EVERYTHING,
    "landlock seccomp": EVERYTHING,
}


@pytest.fixture(scope="module")
def public_copy():
    """The runner where any user can import it: the checkout and its interpreter may be in root's home."""
    with tempfile.TemporaryDirectory() as folder:
        for package in (grader, pexpect, ptyprocess):
            shutil.copytree(Path(package.__file__).parent, Path(folder, package.__name__))
        shutil.copy(Path(__file__).with_name("attempts.py"), folder)
        subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
        yield Path(folder)


@pytest.fixture(params=["root", "ordinary user"])
def attempt(request, public_copy):
    is_root, python, user = os.geteuid() == 0, sys.executable, None
    if request.param == "root" and not is_root:
        pytest.skip("needs root")
    if request.param != "root" and is_root:
        python, user = SYSTEM_PYTHON, ORDINARY_USER
        if not os.path.exists(python) or subprocess.call(
            [python, "-c", "import sys; exit(sys.hexversion < 0x30A0000)"]
        ):
            pytest.skip("needs a Python that every user can run")

    def attempt(kept, kind="fork"):
        with tempfile.TemporaryDirectory() as folder:
            if user:
                os.chown(folder, user, user)
            command = [python, public_copy / "attempts.py", folder, kind, *(set(PROTECTIONS) - set(kept))]
            environment = {**os.environ, "TMPDIR": folder, "HOME": folder}
            answer = json.loads(subprocess.check_output(command, user=user, group=user, env=environment, cwd=folder))
        assert set(answer["protections"]) <= set(kept)
        return set(answer["protections"]), set(answer["succeeded"])

    return attempt


def test_with_no_protection_every_attempt_succeeds(attempt):
    protections, succeeded = attempt([])
    assert protections == set()
    # Root gives up its capabilities in any case, and with them other root processes' environments.
    assert succeeded | {"environ"} == EVERYTHING | {"ordinary"}


@pytest.mark.parametrize("kept", STOPS)
def test_each_protection_holds_alone(attempt, kept):
    protections, succeeded = attempt(kept.split())
    if protections != set(kept.split()):
        pytest.skip(f"{kept} is not available")
    assert succeeded & STOPS[kept] == set()
    assert "ordinary" in succeeded


@pytest.mark.parametrize("kind", ["fork", "spawn", "pipe"])
@pytest.mark.parametrize("missing", ["nothing", "landlock", "audit"])
def test_together_they_stop_everything(attempt, kind, missing):
    protections, succeeded = attempt(set(PROTECTIONS) - {missing}, kind)
    if missing == "audit" and not {"landlock", "seccomp"} <= protections:
        pytest.skip("the kernel offers too little")
    assert succeeded == {"ordinary"}


@pytest.mark.parametrize("without", [(), ("landlock",)])
def test_installed_packages_work_but_what_is_private_among_them_stays_so(tmp_path, without):
    venv.create(tmp_path / "env", symlinks=True)
    [packages] = (tmp_path / "env").glob("lib/*/site-packages")
    for path in (packages / "library.py", packages / "course" / "answers.py", tmp_path / "project" / "solution.py"):
        path.parent.mkdir(exist_ok=True)
        path.write_text("")
    (packages / "editable.pth").write_text(str(tmp_path / "project"))
    source = """
        for name in "library", "course.answers", "solution":
            try:
                print(__import__(name).__name__)
            except (ImportError, PermissionError):
                pass
    """
    with closing(make_runner(str(tmp_path / "env/bin/python"), without=without)) as runner:
        assert output(runner, source, private=(packages / "course", tmp_path)) == "library\n"


def test_a_command_is_as_confined_as_the_program(best_runner, tmp_path):
    (tmp_path / "grades.csv").write_text("ada,100")
    text = output(best_runner, f"import os\nos.system('cat {tmp_path}/grades.csv')")
    assert "Permission denied" in text


def test_one_submission_cannot_read_another(best_runner):
    other = "import os\nprint(os.path.realpath('game.py').encode().hex())\ninput()"
    with closing(best_runner.open(job(other))) as session:
        path = bytes.fromhex(session.start(1).read().text)
        assert run(best_runner, f"open({path!r})")[0].crash.kind == "PermissionError"
