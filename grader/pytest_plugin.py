"""`pytest --grader-spec SPEC --submission PATH` shows each item as a test. Unused, it imports nothing of the grader."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from grader.grading.result import Item, Result


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("grader")
    group.addoption("--grader-spec", metavar="SPEC", help="Grade a submission by this spec, an item a test.")
    group.addoption("--submission", metavar="PATH", help="The file, folder or zip to grade. Default: this folder.")
    group.addoption("--grader-seed", metavar="N", type=int, default=0, help="The same seed plays the same games.")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """In a student's folder, conftest.py is the student's code, and would run outside the sandbox."""
    options = early_config.known_args_namespace
    if options.grader_spec and not options.file_or_dir:
        options.noconftest = True


def pytest_configure(config: pytest.Config) -> None:
    if spec := config.getoption("grader_spec"):
        from grader import UsageError, grade

        try:
            result = grade(spec, config.getoption("submission") or ".", seed=config.getoption("grader_seed"))
        except UsageError as error:
            raise pytest.UsageError(str(error)) from None
        config.pluginmanager.register(_Grading(result))
    elif config.getoption("submission"):
        raise pytest.UsageError("--submission needs --grader-spec, such as --grader-spec pa04.")


class _Grading:
    def __init__(self, result: "Result") -> None:
        self._result = result

    def pytest_ignore_collect(self, config: pytest.Config) -> bool | None:
        """Other tests run only when they are named: a student's folder is not to be imported."""
        return True if config.args_source is not pytest.Config.ArgsSource.ARGS else None

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, session: pytest.Session, items: list[pytest.Item]) -> None:
        name = self._result.submission
        items += session.genitems(_Submission.from_parent(session, name=name, nodeid=name, result=self._result))

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._result.score is not None:
            terminalreporter.write_line(f"Score: {self._result.score:g}/{self._result.max_score:g}")


class _Submission(pytest.Collector):
    def __init__(self, *, result: "Result", **more: Any) -> None:
        super().__init__(**more)
        self._result = result

    def collect(self) -> Iterator[pytest.Item]:
        for item in self._result.items:
            yield _ItemTest.from_parent(self, name=item.id, item=item, result=self._result)


class _ItemTest(pytest.Item):
    def __init__(self, *, item: "Item", result: "Result", **more: Any) -> None:
        super().__init__(**more)
        self._item, self._result = item, result

    def runtest(self) -> None:
        from grader.report.terminal import explain
        from grader.report.text import inert

        item, result = self._item, self._result
        if result.status != "graded" and not item.passed:
            pytest.fail(inert(result.message), pytrace=False)
        if item.passed is None:
            pytest.skip(item.message)
        if not item.passed:
            pytest.fail(explain(item, result.file), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self._item.title
