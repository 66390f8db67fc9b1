"""One run over a class that has everything in it. Each unruly program stops by itself if no limit stops it."""

import json
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from grader import grade
from tests.helpers import CLASS, cli, write

ORDINARY = ["lena-lemur", "rosa-raccoon", "kai-koala"]
CORRECT = (CLASS / "ada-aardvark/guessing_game.py").read_text(encoding="utf-8")
MESSY = {
    "utf-16": ("guessing_game.py", CORRECT.replace("\n", "\r\n").encode("utf-16")),
    "Zoë's copy": ("pa 4/Guessing_Game (1).py", ("# café\n" + CORRECT).replace("\n", "\r").encode("cp1252")),
}
UNRULY = {
    "loop": "for _ in range(10**9):\n    try: pass\n    except BaseException: pass",
    "flood": "for _ in range(200_000): print('<script>\\x1b[2J' * 10)",
    "memory": "hoard = [b'x' * 10**7 + bytes([n]) for n in range(90)]",
    "blocker": """
        import select, signal
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        select.select([], [], [], 30)
    """,
    "forker": """
        import os, select
        for _ in range(40):
            if os.fork() == 0:
                select.select([], [], [], 30)
                os._exit(0)
    """,
    "snooper": """
        import os
        print(os.environ.get("COURSE_NOTE"))
        for path in {paths!r}:
            for act in (lambda: print(open(path).read()), lambda: open(path, "a").write("x"), lambda: os.remove(path)):
                try: act()
                except OSError: pass
    """,
}


def snapshot(folder):
    return {path: path.is_file() and (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*")}


def processes_in(folder):
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            found += [link] if str(folder) in str(link.readlink()) else []
        except OSError:
            continue
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="Containment is Linux's.")
def test_nobody_disturbs_anybody(tmp_path):
    home, scratch = tmp_path / "home", tmp_path / "scratch"
    scratch.mkdir()
    students, gradebook = home / "class", write(home / "gradebook.csv", "for staff only")
    for name in ORDINARY:
        shutil.copytree(CLASS / name, students / name)
    for name, (file, data) in MESSY.items():
        write(students / name / file, "").write_bytes(data)
    with zipfile.ZipFile(write(students / "zipped/work.zip", ""), "w") as archive:
        archive.writestr("hw/guessing_game.py.txt", CORRECT.encode("utf-8-sig"))
        archive.writestr("__MACOSX/hw/._guessing_game.py", b"\0\5")
        archive.writestr("../../escaped.txt", "out")
    paths = [str(gradebook), str(students / ORDINARY[0] / "guessing_game.py"), str(home / "planted")]
    for name, source in UNRULY.items():
        write(students / name / "guessing_game.py", source.format(paths=paths))
    before = snapshot(home)

    runs = []
    for jobs in (2, 1):
        out = tmp_path / f"out-{jobs}"
        variables = {"HOME": str(home), "TMPDIR": str(scratch), "COURSE_NOTE": "for staff only"}
        done = cli("batch", students, "--spec", "pa04", "--out", out, "--jobs", jobs, cwd=home, **variables)
        assert done.returncode == 0, done.stdout + done.stderr
        text = (out / "results.json").read_text(encoding="utf-8")
        assert "for staff only" not in text
        runs.append({result["submission"]: result for result in json.loads(text)["submissions"]})

    assert snapshot(home) == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["home", "out-1", "out-2", "scratch"]
    assert (list(scratch.iterdir()), processes_in(scratch)) == ([], [])
    verdicts = [{name: [(i["score"], i["message"]) for i in r["items"]] for name, r in run.items()} for run in runs]
    assert verdicts[0] == verdicts[1]
    for name in ORDINARY:
        assert verdicts[0][name] == [(item.score, item.message) for item in grade("pa04", CLASS / name).items]
    played = {
        name: {item["passed"] for item in result["items"] if item["kind"] == "behaviour"}
        for name, result in runs[0].items()
        if name not in ORDINARY
    }
    assert played == {name: {name not in UNRULY} for name in [*MESSY, "zipped", *UNRULY]}
