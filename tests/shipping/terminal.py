"""A command on a real pty."""

import os
import signal

import pexpect


def in_a_terminal(program, *arguments, cwd=None):
    return pexpect.spawn(
        str(program),
        [str(word) for word in arguments],
        cwd=cwd,
        env={**os.environ, "NO_COLOR": "1", "PYTHONUTF8": "1"},
        encoding="utf-8",
        timeout=60,
        # A test run that was started in the background would pass on that it ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
