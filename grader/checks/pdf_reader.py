"""Reading PDFs in a helper process, so that one that hangs, bloats or crashes the parser harms nothing."""

import contextlib
import importlib.util
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from grader.errors import GraderError

# The helper limits its own CPU time. Waiting ends only much later, so that a busy machine changes no result.
_WAIT_FACTOR = 2
_START_SECONDS = 5


@dataclass(frozen=True)
class Pdf:
    text: str = ""
    pictures: bool = False
    fault: Literal["", "locked", "damaged", "too hard", "too large", "not read"] = ""


class PdfReader:
    """Keeps one helper from submission to submission, and replaces it when it has died."""

    def __init__(self, cpu_seconds: float) -> None:
        self._cpu_seconds = cpu_seconds
        self._helper: subprocess.Popen[bytes] | None = None
        self._ready = False
        self._exchange: threading.Thread | None = None

    def start(self, files: Mapping[str, bytes]) -> Callable[[], dict[str, Pdf]]:
        """Begin reading in the background. The function that is returned waits for the texts."""
        if not files:
            return dict
        self._wait()
        if self._helper is None or self._helper.poll() is not None:
            self.close()
            self._helper = self._spawn()
        read: dict[str, Pdf] = {}
        exchange = self._exchange = threading.Thread(target=self._ask, args=(self._helper, files, read), daemon=True)
        exchange.start()

        def collect() -> dict[str, Pdf]:
            if self._exchange is exchange:
                self._wait()
            if not read:
                raise GraderError("The PDF reader did not start. Install the grader again, with its pypdf library.")
            return {name: read.get(name, Pdf(fault="not read")) for name in files}

        return collect

    def close(self) -> None:
        helper, self._helper = self._helper, None
        if helper is None:
            return
        helper.kill()
        helper.wait()
        if self._exchange:
            self._exchange.join()
        for stream in filter(None, [helper.stdin, helper.stdout]):
            with contextlib.suppress(OSError):
                stream.close()
        self._ready = False

    def _spawn(self) -> "subprocess.Popen[bytes]":
        # The helper is told where the libraries are and nothing else, so no student's file can be imported.
        specs = map(importlib.util.find_spec, ["pypdf", "typing_extensions"])
        origins = [Path(spec.origin) for spec in specs if spec and spec.origin]
        libraries = [str(origin.parents[origin.name == "__init__.py"]) for origin in origins]
        script = str(Path(__file__).with_name("pdf_worker.py"))
        flags = "-ISB" if sys.dont_write_bytecode else "-IS"
        command = [sys.executable, flags, script, str(os.getpid()), str(self._cpu_seconds), *libraries]
        try:
            return subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            raise GraderError(f"The PDF reader did not start: {error}. Install the grader again.") from error

    def _ask(self, helper: "subprocess.Popen[bytes]", files: Mapping[str, bytes], read: dict[str, Pdf]) -> None:
        assert helper.stdin and helper.stdout
        self._ready = self._ready or helper.stdout.readline().strip() == b"ready"
        if not self._ready:
            return
        try:
            helper.stdin.write(" ".join(str(len(data)) for data in files.values()).encode() + b"\n")
            helper.stdin.writelines(files.values())
            helper.stdin.flush()
            for name in files:
                read[name] = Pdf(**json.loads(helper.stdout.readline()))
        except (OSError, ValueError):
            read[next(name for name in files if name not in read)] = Pdf(fault="too hard")
            helper.kill()
            helper.wait()

    def _wait(self) -> None:
        deadline = time.monotonic() + _START_SECONDS + _WAIT_FACTOR * self._cpu_seconds
        while self._exchange and self._exchange.is_alive():
            self._exchange.join(0.1)  # in steps, since Windows lets Ctrl-C through only between them
            if self._helper and time.monotonic() > deadline:
                self._helper.kill()
