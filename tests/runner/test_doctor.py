from contextlib import closing

import pytest
from click.testing import CliRunner

from grader.cli import doctor
from grader.errors import GraderError
from tests.runner.playing import job


def test_it_lists_just_the_protections_in_force(best_runner):
    result = CliRunner().invoke(doctor.command)
    assert result.exit_code == 0
    assert "Programs run under Python 3." in result.output
    with closing(best_runner.open(job("pass"))) as session:
        listed = {line.split()[1] for line in result.output.splitlines() if line.startswith("  on ")}
        assert listed == set(session.protections)


@pytest.mark.parametrize(
    ("in_force", "words"),
    [
        ({"landlock", "seccomp"}, "cannot reach your files or the network"),
        ({"landlock"}, "could use the network"),
        ({"user", "seccomp"}, "mode 700"),
        ({"audit", "seccomp"}, "Only accidents"),
    ],
)
def test_it_promises_no_more_than_holds(in_force, words):
    assert words in doctor.verdict(in_force)


def test_it_fails_when_a_program_cannot_run(monkeypatch):
    monkeypatch.setattr(doctor, "PROGRAM", b"import missing")
    with pytest.raises(GraderError, match="A test program did not run: No module named 'missing'"):
        CliRunner().invoke(doctor.command, catch_exceptions=False)
