import csv
import json
import sys

import pytest

from grader.cli import main
from tests.lms.downloads import zipped

SPEC = """\
title: "PA04: Guessing Game"
program: {file: parity.py}
scenarios:
  - {id: even, title: An even number, points: 6, input: [4], expect: [4 is even]}
  - {id: odd, title: An odd number, points: 4, input: [7], expect: [7 is odd]}
"""
LATE = "late: {percent_per_day: 10, due: 2026-03-02 23:59}\n"
ESSAY = "checks:\n  - {check: manual, id: essay, title: The essay, points: 5}\n"
RIGHT = "n = int(input('Number? '))\nprint(n, 'is', 'odd' if n % 2 else 'even')\n"
ONLY_EVEN = "n = int(input('Number? '))\nprint(n, 'is even')\n"


class Course:
    """A TA's folder, and `grader batch` run in it."""

    def __init__(self, root, monkeypatch, capsys):
        self.root, self.out = root, root / "out"
        self._monkeypatch, self._capsys = monkeypatch, capsys
        monkeypatch.chdir(root)
        self.write({"spec.yaml": SPEC})

    def write(self, files):
        for name, data in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(data.encode() if isinstance(data, str) else data)

    def write_zip(self, name, files):
        self.write({name: zipped(files)})

    def command(self, *arguments, path="class"):
        return [sys.executable, "-m", "grader", "batch", path, "--spec", "spec.yaml", "--out", "out", *arguments]

    def batch(self, *arguments, path="class", status=0):
        """What it printed, on one line."""
        self._monkeypatch.setattr(sys, "argv", self.command("--jobs", "1", *arguments, path=path)[2:])
        with pytest.raises(SystemExit) as ending:
            main()
        said = " ".join("".join(self._capsys.readouterr()).split())
        assert ending.value.code == status, said
        return said

    def override(self, *rows):
        header = "student,item,score,reason,extension_days,days_late,comment,roster_id"
        self.write({"out/overrides.csv": "\n".join([header, *rows])})

    @property
    def results(self):
        data = json.loads((self.out / "results.json").read_text("utf-8"))
        assert data["format"] == 1
        return {result["submission"]: result for result in data["submissions"]}

    @property
    def scores(self):
        return {name: result["score"] for name, result in self.results.items()}

    def read(self, name):
        return (self.out / name).read_text("utf-8-sig")

    def rows(self, name):
        return list(csv.DictReader(self.read(name).splitlines()))


@pytest.fixture
def course(tmp_path, monkeypatch, capsys):
    return Course(tmp_path, monkeypatch, capsys)
