"""The fork server: one zygote a submission, and from the zygote one process a game, unless it is tidy.

The server stays outside the sandbox and never holds a student's file. It does all the killing.
"""

from __future__ import annotations

import _socket
import gc
import marshal
import os
import random
import sys
from os import _exit

from . import cleanup, linux
from .program import PreparedProgram, read_orders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

LONGEST_MESSAGE = 8192
WARM_UP_GAME = "print('Try', f'{random.randint(1, 9)}'); int(input('? ').strip().lower())"
WARM_UP_ROUNDS = 12


def main(modules_at_start: set[str]) -> NoReturn:
    """The first message names the folder to remove at the end.

    Then answer `open PATH`, which brings two sockets, with a zygote's pid; and `kill PID` when its tree is gone.
    """
    grader = _socket.socket(fileno=os.dup(0))
    os.dup2(1, 0)
    root = os.fsdecode(grader.recv(LONGEST_MESSAGE))
    linux.adopt_orphans()
    zygotes: set[int] = set()
    compile("", "", "exec")  # The first call builds the compiler's types.
    gc.freeze()
    try:
        while True:
            message, descriptors = _receive(grader)
            verb, _, argument = message.partition(b" ")
            if verb == b"open":
                pid = os.fork()
                if pid == 0:
                    grader.close()
                    reports, games = (_socket.socket(fileno=descriptor) for descriptor in descriptors)
                    _be_zygote(reports, games, os.fsdecode(argument), modules_at_start)
                for descriptor in descriptors:
                    os.close(descriptor)
                zygotes.add(pid)
                grader.send(b"%d" % pid)
            elif verb == b"kill":
                zygotes.discard(int(argument))
                cleanup.kill_children(spared=zygotes)
                grader.send(b"killed")
            else:
                break
    finally:
        cleanup.kill_children()
        cleanup.remove_folder(root)
        _exit(0)


def _be_zygote(reports: _socket.socket, games: _socket.socket, orders: str, modules_at_start: set[str]) -> NoReturn:
    """Fork one game after another, and report each one's wait status and whether it left processes."""
    try:
        os.setsid()
        job = read_orders(orders)
        adopts = "subreaper" not in job["without"] and linux.adopt_orphans()
        program = PreparedProgram(job, modules_at_start)
        program.protections += ["subreaper"] if adopts else []
        reports.send(" ".join(["tidy" if program.is_tidy else "ready", *program.protections]).encode())
        left_processes, forks = False, 0
        while not left_processes:
            # A tidy program may need only one fork.
            if forks == (1 if program.is_tidy else 0):
                _warm_up(program)
            gc.freeze()
            forks += 1
            # The fork does not wait for its orders, so it overlaps with the judging of the game before.
            pid = os.fork()
            if pid == 0:
                reports.close()  # So that the zygote's death shows at once.
                _be_game(games, program)
            status = os.waitpid(pid, 0)[1]
            left_processes = _has_children()
            reports.send(b"%d %d" % (status, left_processes))
        reports.recv(1)  # Stay their parent, where the watchdog sees them, until the server kills us all.
    except BaseException:
        reports.send(f"failed {sys.exc_info()[1]!r}".encode())
    finally:
        _exit(0)


def _be_game(games: _socket.socket, program: PreparedProgram) -> NoReturn:
    """Wait for a game's orders, which bring a terminal."""
    message, descriptors = _receive(games)
    if not message:
        _exit(0)
    games.close()
    [terminal] = descriptors
    for standard in (0, 1, 2):
        os.dup2(terminal, standard)
    program.play(marshal.loads(message), terminal, terminal, may_stay=True)


def _warm_up(program: PreparedProgram) -> None:
    """Run our side of a game here, so that the interpreter's caches are warm in every fork and not filled in each."""
    keyboard, typist = os.pipe()
    screen = os.open(os.devnull, os.O_WRONLY)
    code = compile(WARM_UP_GAME, program.path, "exec")
    for _ in range(WARM_UP_ROUNDS):
        os.write(typist, b"31\n")
        program.console.attach(keyboard, screen)
        program.randomness.begin(0, "low")
        program.clock.begin(0)
        exec(code, {"random": random})
    program.console.attach(-1, -1)
    for descriptor in (keyboard, typist, screen):
        os.close(descriptor)


def _has_children() -> bool:
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def _receive(channel: _socket.socket) -> tuple[bytes, list[int]]:
    message, extras, _, _ = channel.recvmsg(LONGEST_MESSAGE, _socket.CMSG_SPACE(8))
    return message, list(memoryview(extras[0][2]).cast("i")) if extras else []
