import pytest

from grader.runner import KINDS, make_runner


@pytest.fixture(scope="module", params=KINDS)
def runner(request):
    """Each kind in turn: all must give the same turns."""
    runner = make_runner(kind=request.param)
    yield runner
    runner.close()


@pytest.fixture(scope="module")
def best_runner():
    runner = make_runner(kind=KINDS[0])
    yield runner
    runner.close()
