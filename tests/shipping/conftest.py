import os
import tempfile
from pathlib import Path

import pytest

from tests.shipping.bare import make_bare_python


@pytest.fixture(scope="session")
def bare_python():
    with tempfile.TemporaryDirectory(prefix="bare-") as folder:
        os.chmod(folder, 0o755)
        yield make_bare_python(Path(folder))


@pytest.fixture(scope="session")
def bare_path(bare_python):
    return f"{bare_python.parent}{os.pathsep}{os.environ['PATH']}"
