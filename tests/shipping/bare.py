"""Interpreters that have none of our dependencies."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

IS_LONG_RUN = int(os.environ.get("GRADER_TEST_SEEDS", "1")) > 1


def find_python(version):
    installed = sorted(Path.home().glob(f".pyenv/versions/{version}.*/bin/python"))
    for python in filter(None, [shutil.which(f"python{version}"), *installed]):
        # A version manager's shim may be there and still not run.
        if subprocess.run([python, "-c", ""], capture_output=True).returncode == 0:
            return str(python)
    return None


def make_bare_python(folder):
    oldest = os.environ.get("GRADER_OLDEST_PYTHON") or find_python("3.10") or sys.executable
    subprocess.run([oldest, "-m", "venv", "--without-pip", folder], check=True)
    python = folder / "bin" / "python3"
    assert subprocess.run([python, "-c", "import jinja2"], capture_output=True).returncode == 1
    return python
