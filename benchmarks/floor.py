"""The least that a game can cost: a fork onto a new pty, and an exit. Prints CPU seconds a game.

It runs as a script in a bare interpreter, since a fork's cost grows with the process.
"""

import os
import resource
import time

GAMES = 2000

if __name__ == "__main__":
    start = time.process_time()
    for _ in range(GAMES):
        ours, theirs = os.openpty()
        pid = os.fork()
        if pid == 0:
            os._exit(0)
        os.close(theirs)
        os.waitpid(pid, 0)
        os.close(ours)
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    print((time.process_time() - start + children.ru_utime + children.ru_stime) / GAMES)
