import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pexpect
import pytest

from grader.errors import UsageError
from grader.grading.workers import Failed, share_out, usable_cores
from tests.lms.conftest import RIGHT

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@contextmanager
def fragile():
    def answer(task):
        print("a stray line", flush=True)
        if isinstance(task, Path) and not task.exists():
            task.touch()
            os._exit(1)
        if task == "fatal":
            os._exit(1)
        if task == "refused":
            raise UsageError("Change the call.")
        return 1 / task if isinstance(task, int) else "done"

    yield answer


def test_a_worker_that_dies_is_replaced_and_its_task_tried_once_more(tmp_path):
    assert dict(share_out([1, tmp_path / "once", "fatal", 0, 2], fragile, 2)) == {
        1: 1,
        tmp_path / "once": "done",
        "fatal": Failed("its worker process died"),
        0: Failed("ZeroDivisionError: division by zero"),
        2: 0.5,
    }


def test_a_wrong_call_found_by_a_worker_ends_the_batch():
    with pytest.raises(UsageError, match="Change the call"):
        list(share_out([1, "refused", 2], fragile, 1))


@contextmanager
def cores():
    yield lambda task: os._exit(1) if task == "fatal" else os.sched_getaffinity(0)


@on_linux
def test_workers_get_a_core_each_only_when_they_fill_the_machine():
    everything, count = os.sched_getaffinity(0), usable_cores()
    pinned = dict(share_out(range(count), cores, count))
    assert [pinned[task] for task in range(count)] == [{core} for core in sorted(everything)]
    assert dict(share_out([0], cores, count + 1)) == {0: everything}
    replaced = dict(share_out(["fatal"] * count + [0], cores, count))
    assert len(replaced[0]) == 1


def descendants(pid):
    try:
        children = [int(n) for file in Path(f"/proc/{pid}/task").glob("*/children") for n in file.read_text().split()]
    except OSError:
        return []
    return [*children, *(below for child in children for below in descendants(child))]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@on_linux
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_batch_leaves_nothing_behind_and_resumes(course, stop):
    slow = "sum(range(2_000_000))\n" + RIGHT
    course.write({f"class/s{n:02}.py": slow for n in range(12)})
    scratch = course.root / "tmp"
    scratch.mkdir()
    with subprocess.Popen(
        course.command("--jobs", "2"),
        cwd=course.root,
        stderr=subprocess.PIPE,
        env={**os.environ, "TMPDIR": str(scratch)},
    ) as batch:
        wait_until(lambda: len(list(course.out.glob("students/*.html"))) > 2)
        started = descendants(batch.pid)
        batch.send_signal(getattr(signal, stop))
        said = batch.stderr.read().decode()
    assert len(started) >= 2 and "Traceback" not in said
    wait_until(lambda: not any(map(is_running, started)))
    if stop == "SIGINT":
        assert batch.returncode == 130 and "run the same command" in said
        assert not list(course.out.rglob("*.tmp")) and not list(scratch.iterdir())
    assert all(page.read_text("utf-8").rstrip().endswith("</html>") for page in course.out.glob("students/*.html"))
    said = course.batch("--jobs", "2")
    assert "unchanged" in said and "somebody else" not in said
    assert list(course.scores.values()) == [10] * 12


@on_linux
def test_a_killed_worker_costs_nobody_their_grade(course):
    course.write({f"class/s{n}.py": "sum(range(2_000_000))\n" + RIGHT for n in range(6)})
    with subprocess.Popen(course.command("--jobs", "1"), cwd=course.root, stdout=subprocess.DEVNULL) as batch:
        wait_until(lambda: list(course.out.glob("students/*.html")))
        os.kill(descendants(batch.pid)[0], signal.SIGKILL)
    assert (batch.returncode, list(course.scores.values())) == (0, [10] * 6)


def test_a_submission_that_breaks_every_worker_is_an_error(course, monkeypatch):
    monkeypatch.setattr("grader.grading.workers._START", "pass")
    course.write({"class/ada.py": RIGHT})
    assert "ada: The grader failed twice: its worker process died" in course.batch(status=3)
    assert course.scores == {"ada": None}


@on_linux
def test_a_terminal_gets_a_progress_bar(course):
    course.write({"class/ada.py": RIGHT, "class/bob.py": RIGHT})
    program, *arguments = course.command()
    with pexpect.spawn(program, arguments, cwd=course.root, encoding="utf-8", timeout=60) as terminal:
        shown = terminal.read()
    assert "2/2" in shown and "2 students: 2 graded." in shown
