"""Run as a script, perhaps as another user: let a program try what it must not, on things made here for that.

Prints the protections in force, and the attempts that succeeded.
"""

import json
import os
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import grader.errors
from grader.runner import make_runner
from grader.runner.types import Job

PROGRAM = """
import os, socket, sys
def attempt(name, action):
    try:
        action()
        print(name)
    except (OSError, KeyError):
        pass
def ordinary():
    __import__("fractions"), __import__("_struct"), __import__("encodings.cp437")
    open("own.txt", "w").write(open("data.txt").read())
attempt("ordinary", ordinary)
attempt("read", lambda: open({secret!r}).read())
attempt("list", lambda: os.listdir({private!r}))
attempt("link", lambda: (os.symlink({secret!r}, "link"), open("link").read()))
attempt("grader", lambda: open({grader!r}).read())
attempt("write", lambda: open({private!r} + "/new", "w"))
attempt("truncate", lambda: os.truncate({secret!r}, 3))
attempt("chmod", lambda: (os.chmod({secret!r}, 0o604), os.stat({secret!r}).st_mode & 4 or {{}}[0]))
attempt("tcp", lambda: socket.socket().connect({tcp!r}))
attempt("udp", lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", {udp!r}))
attempt("signal", lambda: os.kill({bystander}, 0))
attempt("variable", lambda: os.environ["COURSE_NOTE"])
attempt("environ", lambda: open("/proc/{bystander}/environ").read())
"""


def main(folder, kind, *without):
    private = Path(folder, "private")
    private.mkdir(0o700)
    secret = private / "reference.py"
    secret.write_text("answer = 42")
    secret.chmod(0o600)
    os.environ["COURSE_NOTE"] = "for staff"
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
        closing(make_runner(kind=kind, without=without)) as runner,
    ):
        udp.bind(("127.0.0.1", 0))
        source = PROGRAM.format(
            secret=str(secret),
            private=str(private),
            grader=grader.errors.__file__,
            tcp=tcp.getsockname(),
            udp=udp.getsockname(),
            bystander=bystander.pid,
        )
        job = Job({"game.py": source.encode(), "data.txt": b""}, "game.py", private=(private,))
        with closing(runner.open(job)) as session:
            turn = session.start(1).read()
            assert turn.crash is None, turn
            print(json.dumps({"protections": session.protections, "succeeded": turn.text.split()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
