import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from grader.checks import pdf_reader
from grader.checks.pdf_reader import PdfReader
from grader.errors import GraderError

# Minutes of work for the parser, in a few kB.
SLOW = b"BT /F 9 Tf " + b"(a) Tj " * 3_000_000 + b"ET"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes")


def words_in(reader, data):
    return len(reader.start({"a.pdf": data})()["a.pdf"].text.split())


def test_a_slow_pdf_costs_only_its_own_submission(make_pdf):
    with closing(PdfReader(0.3)) as reader:
        read = reader.start({"good.pdf": make_pdf(7), "slow.pdf": make_pdf(SLOW), "last.pdf": make_pdf(1)})()
        assert [pdf.fault for pdf in read.values()] == ["", "too hard", "not read"]
        assert len(read["good.pdf"].text.split()) == 7
        assert words_in(reader, make_pdf(9)) == 9


def test_one_helper_serves_all_and_a_dead_one_is_replaced(make_pdf):
    with closing(PdfReader(5)) as reader:
        assert words_in(reader, make_pdf(3)) == 3
        first = reader._helper
        assert words_in(reader, make_pdf(4)) == 4
        assert reader._helper is first
        first.kill()
        first.wait()
        assert words_in(reader, make_pdf(5)) == 5
        second = reader._helper
    assert second.poll() is not None


@linux_only
@pytest.mark.parametrize("fate", ["SIGSEGV", "SIGSTOP"])
def test_a_helper_that_crashes_or_freezes_at_work(make_pdf, monkeypatch, fate):
    with closing(PdfReader(0.3)) as reader:
        assert words_in(reader, make_pdf(3)) == 3
        with monkeypatch.context() as patch:
            patch.setattr(pdf_reader, "_START_SECONDS", 0)
            collect = reader.start({"a.pdf": make_pdf(SLOW)})
            reader._helper.send_signal(getattr(signal, fate))
            assert collect()["a.pdf"].fault == "too hard"
        assert words_in(reader, make_pdf(4)) == 4


def test_answers_are_not_mixed_up_when_one_is_collected_late(make_pdf):
    with closing(PdfReader(5)) as reader:
        first = reader.start({"a.pdf": make_pdf("first")})
        assert reader.start({"a.pdf": make_pdf("second")})()["a.pdf"].text.strip() == "second"
        assert first()["a.pdf"].text.strip() == "first"


def test_a_missing_library_is_our_fault_and_no_verdict(make_pdf, monkeypatch):
    monkeypatch.setattr(pdf_reader.importlib.util, "find_spec", lambda name: None)
    with closing(PdfReader(5)) as reader, pytest.raises(GraderError, match="PDF reader did not start"):
        words_in(reader, make_pdf(3))


def test_a_students_modules_in_the_current_folder_are_not_imported(make_pdf, tmp_path, monkeypatch):
    for name in ("json", "random", "pypdf"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with closing(PdfReader(5)) as reader:
        assert words_in(reader, make_pdf(3)) == 3


@linux_only
def test_it_works_in_a_daemonic_worker(make_pdf):
    def work():
        with closing(PdfReader(5)) as reader:
            sys.exit(words_in(reader, make_pdf(7)))

    worker = multiprocessing.get_context("fork").Process(target=work, daemon=True)
    worker.start()
    worker.join(60)
    assert worker.exitcode == 7


PARENT = """
import os, sys, time
sys.path += sys.argv[1:]
from grader.checks.pdf_reader import PdfReader
reader = PdfReader(20)
assert reader.start({"a": open("good.pdf", "rb").read()})()["a"].text.strip() == "hello"
reader.start({"a": open("slow.pdf", "rb").read()})
time.sleep(0.2)
print(reader._helper.pid, flush=True)
os._exit(0)
"""


@linux_only
def test_it_works_from_sys_path_alone_and_dies_with_its_parent(make_pdf, tmp_path):
    (tmp_path / "good.pdf").write_bytes(make_pdf("hello"))
    (tmp_path / "slow.pdf").write_bytes(make_pdf(SLOW))
    command = [sys.executable, "-IS", "-c", PARENT, *map(os.path.abspath, sys.path)]
    status = Path(f"/proc/{int(subprocess.check_output(command, cwd=tmp_path, timeout=60))}/stat")

    def running():
        try:
            return status.read_text().rpartition(") ")[2][0] != "Z"
        except OSError:
            return False

    deadline = time.monotonic() + 10
    while running() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not running()
