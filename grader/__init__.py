"""Grade interactive console programs by playing them.

spec = grader.load_spec("pa04")
result = grader.grade(spec, "submissions/ada")
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from grader.errors import GraderError, SpecError, UsageError

if TYPE_CHECKING:
    from grader.grading.grade import grade
    from grader.grading.result import Item, Result
    from grader.spec.load import load_spec
    from grader.spec.model import Spec

__version__ = "0.1.0"
__all__ = ["GraderError", "Item", "Result", "Spec", "SpecError", "UsageError", "grade", "load_spec"]

# Imported on first use, so that `--help` and the pytest plugin cost nothing.
_HOMES = {
    "Item": "grading.result",
    "Result": "grading.result",
    "Spec": "spec.model",
    "grade": "grading.grade",
    "load_spec": "spec.load",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    return getattr(import_module(f"grader.{_HOMES[name]}"), name)
