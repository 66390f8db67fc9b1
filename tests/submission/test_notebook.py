import json

import pytest

from grader import grade
from grader.spec.options import Limits
from grader.submission.program import find_program
from grader.submission.read import read_submission
from tests.helpers import spec_in
from tests.submission.gathering import gather

TEXT = {"cell_type": "markdown", "source": ["print('not code')"]}


def notebook(*cells, picture=""):
    made = [
        {"cell_type": "code", "source": cell.splitlines(keepends=True), "outputs": [{"data": {"image/png": picture}}]}
        for cell in cells
    ]
    return json.dumps({"nbformat": 4, "cells": [TEXT, *made]}, indent=1).encode()


def find(files):
    return find_program(gather("ada", files, Limits()), "game.py", Limits())


@pytest.mark.parametrize("name", ["game.ipynb", "game (1).ipynb", "Untitled0.ipynb", "game.py"])
def test_the_code_cells_are_the_program(name):
    program = find({name: notebook("import art", "", "print('é')\n", picture="A" * 600_000), "art.py": b"X = 1"})
    assert (program.path, program.source) == (name, "import art\n\nprint('é')\n")
    assert program.files == {"game.py": program.source.encode(), "art.py": b"X = 1"}
    assert program.notes[0].startswith(f"{name} is a notebook, so its code cells were run")


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("!pip install art\n%cd (work\nlen?\nx = 1", "pass\npass\npass\nx = 1"),
        ("if x:\n    !clear", "if x:\n    pass"),
        ("%%time\nx = 1", "pass\nx = 1"),
        ("%%writefile game.py\nx = 1", "pass\nx = 1"),
        ("%%bash\necho it's", "pass"),
        ("  x = 1\n  y = 2", "x = 1\ny = 2"),
        ('x = """\n!Hola\n%d\nWhy?\n"""', None),
        ("x = (7\n%n\n!= 1)", None),
        ("x = 7 \\\n%n", None),
    ],
)
def test_only_what_is_not_python_is_dropped(cell, python):
    assert find({"game.ipynb": notebook(cell)}).source == f"{python or cell}\n"


@pytest.mark.parametrize(("script", "other"), [("game.py", "game.ipynb"), ("pa4.py", "scratch.ipynb")])
def test_a_script_wins_over_a_notebook_with_no_better_name(script, other):
    assert find({script: b"x = 1", other: notebook("x = 2")}).path == script


@pytest.mark.parametrize(
    "data",
    [
        notebook("x = 1")[:-9],
        b'{"cells',
        b'{"cells": 5}',
        b'{"cells": [{"cell_type": "code"}]}',
        b"<<<<<<< HEAD\r\n" + notebook("x = 1") + b"\r\n=======\r\n>>>>>>> main\r\n",
    ],
)
def test_a_damaged_notebook_is_named(data):
    assert find({"game.ipynb": data}).message.startswith("game.ipynb is a damaged or very old Jupyter notebook")


def test_a_notebook_named_on_its_own_brings_its_helpers_and_data(folder):
    own = {"game.ipynb": notebook("import art\nopen('words.txt')"), "art.py": "", "words.txt": ""}
    assert set(read_submission(folder(own | {"diary.txt": ""}) / "game.ipynb", Limits()).files) == set(own)


def test_a_notebook_earns_what_its_script_would(folder, tmp_path):
    text = "scenarios: [{title: Doubles, input: [4], expect: ['8']}]\nchecks: [{check: file_name, title: Name}]"
    spec = spec_in(tmp_path, text)
    root = folder({"game.ipynb": notebook("%pwd\nnumber = int(input())", "print(number * 2)")})
    assert grade(spec, root).score == 2
    assert grade(spec, (root / "game.ipynb").rename(root / "Untitled.ipynb")).score == 1
