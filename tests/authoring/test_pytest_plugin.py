import sys

import pytest

from tests.helpers import run, write
from tests.shipping.parity import SCENARIOS, SOLUTION, parity


def pytest_in(folder, *arguments):
    return run(sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-v", "-rs", *arguments, cwd=folder)


@pytest.fixture
def spec(tmp_path):
    return parity(tmp_path, SCENARIOS + "checks: [{check: manual, id: style, title: Style, points: 5}]")


@pytest.fixture
def work(tmp_path):
    write(tmp_path / "ada/test_mine.py", "raise SystemExit('imported')")
    write(tmp_path / "ada/conftest.py", "open('conftest ran', 'w')")
    return write(tmp_path / "ada/game.py", SOLUTION.replace('"odd"', '"uneven"')).parent


@pytest.mark.parametrize("how", [["--submission", "ada"], ["--submission=ada"], ["--submission", "ada", "-n", "2"]])
def test_each_item_is_a_test(spec, work, how):
    done = pytest_in(work.parent, "--grader-spec", spec, *how)
    assert done.returncode == 1, done.stdout + done.stderr
    assert "1 failed, 1 passed, 1 skipped" in done.stdout
    assert "ada::odd" in done.stdout
    assert "Score: 60/105" in done.stdout


def test_a_failure_has_the_usual_explanation_and_items_can_be_chosen(spec, work):
    done = pytest_in(work, "--grader-spec", spec, "-k", "odd", "--tb=short")
    assert "1 failed, 2 deselected" in done.stdout
    assert "7 is uneven  ← game.py, line 5" in done.stdout
    assert not (work / "conftest ran").exists()


def test_without_a_program_the_items_fail(spec, tmp_path):
    (tmp_path / "empty").mkdir()
    done = pytest_in(tmp_path / "empty", f"--grader-spec={spec}")
    assert (done.returncode, "game.py" in done.stdout, " passed" in done.stdout) == (1, True, False)


@pytest.mark.parametrize(
    ("arguments", "told"), [(["--submission=."], "needs --grader-spec"), (["--grader-spec=pa4"], "pa04")]
)
def test_a_wrong_call(tmp_path, arguments, told):
    done = pytest_in(tmp_path, *arguments)
    assert (done.returncode, told in done.stderr) == (pytest.ExitCode.USAGE_ERROR, True)


def test_unused_it_imports_nothing_of_the_engine(tmp_path):
    write(
        tmp_path / "test_modules.py",
        """
        import sys
        def test_modules():
            ours = {name for name in sys.modules if name.split(".")[0] in ("grader", "jinja2", "yaml", "pexpect")}
            assert ours == {"grader", "grader.errors", "grader.pytest_plugin"}
        """,
    )
    done = pytest_in(tmp_path)
    assert done.returncode == 0, done.stdout
