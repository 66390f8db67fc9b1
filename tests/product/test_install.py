"""Installed in either way, `grader` grades from any folder."""

import shutil
import sys

import pytest

from tests.helpers import CLASS, ROOT, run


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_grader_works_anywhere(tmp_path, source):
    if source == "wheel":
        succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        [package] = tmp_path.glob("console_grader-*-py3-none-any.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("This is no git clone.")
    succeed(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    succeed(sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python", "install", "--no-compile", package)
    grader, work = tmp_path / "venv/bin/grader", shutil.copytree(CLASS / "ada-aardvark", tmp_path / "elsewhere")
    assert "Score: 100/100" in succeed(grader, "check", ".", "--spec", "pa04", "--html", "report.html", cwd=work)
    succeed(grader, "gradescope", "bundle", "--spec", "pa04", "--out", tmp_path / "theirs.zip", cwd=work)
    assert "score: 100 / 100" in succeed(grader, "gradescope", "try", tmp_path / "theirs.zip", work, cwd=work)
