"""Whose fault it is. A student's mistake is a verdict, never one of these."""


class UsageError(Exception):
    """The caller must change the call or a file that it names. The message gives the cause and the cure."""


class SpecError(UsageError):
    """The instructor must fix the spec or its reference; nobody was graded."""


class GraderError(Exception):
    """We failed; the submission has no score yet."""


def reason_for(error: Exception) -> str:
    """A fault of ours in one line. An exception that we did not foresee needs its type to mean anything."""
    return str(error) if isinstance(error, GraderError) else f"{type(error).__name__}: {error}"
