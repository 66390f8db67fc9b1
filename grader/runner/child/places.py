"""Find the student's line among the frames of a stack."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType, TracebackType

    Place = tuple[str, int]

NOWHERE = ("", 0)


class Places:
    def __init__(self, folder: str) -> None:
        self.prefix = folder + os.sep
        self.names: dict[str, str] = {}

    def named(self, path: str, line: int | None) -> Place:
        if not path.startswith(self.prefix):
            return NOWHERE
        return path[len(self.prefix) :].replace(os.sep, "/"), line or 1

    def own_frame(self, frame: FrameType | None) -> FrameType | None:
        """The innermost frame of the student's, from this one outwards."""
        while frame is not None and not frame.f_code.co_filename.startswith(self.prefix):
            frame = frame.f_back
        return frame

    def of_frame(self, frame: FrameType | None, text: bytes = b"") -> Place:
        """The innermost line of the student's. For a text, not a helper's such as `say(text)`, but its caller's."""
        place = NOWHERE
        while frame is not None:
            code = frame.f_code  # Read once, since each look calls the audit hook.
            path = code.co_filename
            if path not in self.names:
                self.names[path] = self.named(path, 1)[0]
            if name := self.names[path]:
                place = name, frame.f_lineno or 1
                if not (text and code.co_argcount and _was_given(frame, code.co_varnames[: code.co_argcount], text)):
                    break
            frame = frame.f_back
        return place

    def loop_around(self, place: Place) -> Place:
        """The first line of the loop that holds a place, if one does."""
        file, line = place
        try:
            with open(self.prefix + file, "rb") as source:
                lines = source.read().split(b"\n")[:line]
        except (OSError, MemoryError):
            return place
        depth = None
        for number, text in reversed(list(enumerate(lines, 1))):
            code = text.lstrip()
            if code and not code.startswith(b"#") and (depth is None or len(text) - len(code) < depth):
                depth = len(text) - len(code)
                if code.startswith((b"while ", b"while(", b"for ")):
                    return file, number
        return place

    def of_traceback(self, traceback: TracebackType | None) -> Place:
        place = NOWHERE
        while traceback is not None:
            here = self.named(traceback.tb_frame.f_code.co_filename, traceback.tb_lineno)
            if here is not NOWHERE:
                place = here
            traceback = traceback.tb_next
        return place


def _was_given(frame: FrameType, parameters: tuple[str, ...], data: bytes) -> bool:
    values, text = frame.f_locals, data.decode("utf-8", "replace").strip()
    for name in parameters:
        value = values.get(name)
        # Either a piece of the argument is printed, or the argument with a little decoration.
        if type(value) is str and (text in value or (2 * len(value) > len(text) and value.strip() in text)):
            return True
    return False
