"""How to start the course's Python with our child code in it, and nothing of the grader's environment."""

import os
import shutil
import site
import subprocess
import sys

from grader.errors import UsageError

OLDEST = (3, 8)
CHILD_FOLDER = os.path.join(os.path.dirname(os.path.abspath(__file__)), "child")

# Loads the child package by its path, under a name that no student's module has.
_BOOT = (
    "import sys; sys.path[:] = filter(None, sys.path); at_start = set(sys.modules); "
    "package = sys.modules['_grader'] = type(sys)('_grader'); package.__path__ = [sys.argv[1]]; "
    "__import__('_grader.' + sys.argv[2], fromlist='_').main(at_start, *sys.argv[3:])"
)
_PROBE = "import sys; print('%d %d %s' % (sys.version_info[0], sys.version_info[1], sys.executable))"
# What an interpreter may need in order to start at all.
_INHERITED = ("LD_LIBRARY_PATH", "SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT")


def find_python(python: str | None) -> str:
    """The real executable behind a name, a path or a version manager's shim."""
    if python is None:
        return sys.executable
    found = shutil.which(os.path.expanduser(python))
    if found is None:
        raise UsageError(f"There is no program {python!r} to run Python with. Give the path of a Python interpreter.")
    try:
        answer = subprocess.run(
            [found, "-c", _PROBE],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=30,
            env={**os.environ, "PYTHONIOENCODING": "utf-8"},
        )
        major, minor, executable = answer.stdout.decode().strip().splitlines()[-1].split(" ", 2)
        version = int(major), int(minor)
    except (OSError, ValueError, IndexError, subprocess.TimeoutExpired):
        raise UsageError(f"{python!r} does not run as Python. Give the path of a Python interpreter.") from None
    if version < OLDEST:
        raise UsageError(f"{python!r} is Python {major}.{minor}. Give an interpreter of version 3.8 or later.")
    return executable


def command(python: str, module: str, *arguments: str) -> list[str]:
    # Warnings are not the program's output, and differ between versions.
    return [python, "-W", "ignore", "-c", _BOOT, CHILD_FOLDER, module, *arguments]


def environment(python: str) -> dict[str, str]:
    if sys.platform == "win32":
        system = [os.path.join(os.environ.get("SYSTEMROOT", r"C:\Windows"), "System32")]
    else:
        system = ["/usr/local/bin", "/usr/bin", "/bin"]
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        "PATH": os.pathsep.join([os.path.dirname(python), *system]),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONCOERCECLOCALE": "0",
        "TERM": "xterm",
        "TZ": "UTC0",
        "USER": "student",
        "USERNAME": "student",
        # Each of their threads would reserve memory that counts against the limit.
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "1",
    }
