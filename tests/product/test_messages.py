"""The messages that no other test reads, each brought about as a user would."""

import errno
import json
import os
import sys
import zipfile
from pathlib import Path

import pytest

import grader
from grader.cli import main
from tests.helpers import cli, edited, graded, lost, run, spec_in, write

on_posix = pytest.mark.skipif(os.name != "posix", reason="It needs a shell, signals or POSIX limits.")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces this limit at once.")

HEAD = "program: {file: game.py}\n"
GREETS = "scenarios: [{title: Greets, input: [Ada], expect: [Hello Ada]}]\n"
GREETER = "print('Hello', input())\n"
CHECK = ("check", "game.py", "--spec", "spec.yaml")
BATCH = ("batch", "class", "--spec", "spec.yaml", "--out", "out", "--jobs", "1")


@pytest.fixture
def course(tmp_path, monkeypatch):
    """The current folder, with a spec, a correct program and a class of one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GRADER_DEBUG", raising=False)
    write(tmp_path / "spec.yaml", HEAD + GREETS)
    write(tmp_path / "game.py", GREETER)
    write(tmp_path / "class/ada.py", GREETER)
    return tmp_path


@pytest.fixture
def patched_cli(monkeypatch, capsys):
    """The status and the words of a command that runs in this process, where a patch reaches it."""

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["grader", *arguments])
        monkeypatch.setattr("gc.set_threshold", lambda *_: None)
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, " ".join("".join(capsys.readouterr()).split())

    return call


def said(*arguments, status=0, **options):
    """All that a command printed, on one line."""
    done = cli(*arguments, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return " ".join(f"{done.stdout} {done.stderr}".split())


def zip_of(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def script(path, line):
    write(path, f"#!/bin/sh\n{line}\n").chmod(0o755)
    return path


def refuse(monkeypatch, owner, name, ending):
    """Permissions do not stop root, so this stands in for them, on the paths with this ending."""
    real = getattr(owner, name)

    def guarded(path, *more, **options):
        if str(path).endswith(ending):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, *more, **options)

    monkeypatch.setattr(owner, name, guarded)


# What a student reads about a crash or a limit.

CRASHES = {
    "TabError": (
        "if True:\n        a = 1\n\tb = 2",
        "The file mixes tabs and spaces for indentation. Use four spaces for each level.",
    ),
    "IndentationError": ("if True:\nprint()", "This line is not indented to match the lines around it."),
    "SyntaxError: curly quote": (
        "print(“Hello”)",
        "The line has a character that Python does not accept, often a curly quote pasted from a document. "
        "Type it again.",
    ),
    "SyntaxError": ("if True\n  pass", "Look for a missing colon, quote or bracket, on that line or the one above."),
    "SyntaxError: =": ("if n = 5: pass", "One = gives a variable a value. To compare, write ==."),
    "SyntaxError: break": ("break", "break and continue work only in a loop. Check the indentation."),
    "SyntaxError: return": ("return", "That works only in a function. Check the indentation."),
    "TypeError: no number": (
        "input()[0] = 'x'",
        "A value is of the wrong type for what is done with it, or a function got the wrong arguments.",
    ),
    "AttributeError: no module": ("None.module", "That kind of value has no method or attribute of that name."),
    "UnboundLocalError": (
        "n = 0\ndef count(): n += 1\ncount()",
        "The variable is used before the function has given it a value.",
    ),
    "NameError": (
        "print(nmae)",
        "Python does not know that name. Check its spelling, and that it gets a value before it is used.",
    ),
    "ModuleNotFoundError": (
        "import my_helpers",
        "That package is not installed where your program is graded. "
        "Do without it, or hand in the file if it is your own.",
    ),
    "ValueError: range": (
        "import random\nrandom.randint(5, 4)",
        "A random number was asked for from a range with no numbers in it.",
    ),
    "ValueError: int": ("int(input())", "The text that it tried to turn into a number is not a number."),
    "ValueError: float": ("float(input())", "The text that it tried to turn into a number is not a number."),
    "TypeError: text": (
        "input() + 1",
        "Text and a number were mixed. input() gives text: int(...) makes it a number, and str(...) the reverse.",
    ),
    "TypeError": (
        "len(5)",
        "A value is of the wrong type for what is done with it, or a function got the wrong arguments.",
    ),
    "ZeroDivisionError": ("1 / 0", "It divided by zero."),
    "IndexError": ("input()[3]", "It looked for an item that the list or text does not have."),
    "KeyError": ("{}[input()]", "It looked for a key that the dictionary does not have."),
    "AttributeError: module": (
        "import random\nrandom.randInt(1, 6)",
        "The module has nothing of that name. Check the spelling, and that no file of yours is named like the module.",
    ),
    "AttributeError": ("input().lowercase()", "That kind of value has no method or attribute of that name."),
    "RecursionError": ("def play(): play()\nplay()", "A function keeps calling itself and never stops."),
    "FileNotFoundError": (
        "open('words.txt')",
        "The file is not there. Hand it in beside your program, and open it by its name alone.",
    ),
    "PermissionError": (
        "raise PermissionError('words.txt')",
        "While it is graded, a program may use only the files in its own folder, and no network.",
    ),
    "EOFError": ("import io, sys\nsys.stdin = io.StringIO()\ninput()", "It read input after the input had ended."),
}


@pytest.mark.parametrize("crash", CRASHES)
def test_a_crash_is_put_in_a_beginners_words(tmp_path, crash):
    source, meaning = CRASHES[crash]
    _, error, explained = lost(graded(spec_in(tmp_path, GREETS), source))["greets"].split("\n")
    assert (error.partition(":")[0], explained) == (crash.partition(":")[0], meaning)


def test_a_crash_after_an_empty_line(tmp_path):
    spec = spec_in(tmp_path, edited(GREETS, "[Ada]", '[""]'))
    assert "crashed on line 1 of game.py after we pressed Enter." in lost(graded(spec, "int(input())"))["greets"]


@pytest.mark.parametrize(
    ("limit", "source", "heading", "reason"),
    [
        (
            "output_kb: 5",
            "for n in range(10**6): print(n)",
            "Prints without end",
            "a game may print 5 KB. It printed on without reading input. What should make that loop stop?",
        ),
        (
            "cpu_seconds: 0.2",
            "while True: pass",
            "Loops without end",
            "it ran on without reading input or ending, and a game may compute for 0.2 s. "
            "That is usually an endless loop: look for a loop whose condition never changes.",
        ),
        (
            "wall_seconds: 0.5",
            "import threading\nthreading.Event().wait(60)",
            "Waits for something other than input",
            "it was neither working nor reading input, and we wait for at most 0.5 s. "
            "Does it wait for a window, a thread or a key? Read with input().",
        ),
        pytest.param(
            "memory_mb: 100",
            "numbers = [0] * 50_000_000",
            "Uses too much memory",
            "it kept taking memory, and a game may use 100 MB. Does a list grow without end?",
            marks=on_linux,
        ),
        pytest.param(
            "processes: 2",
            "import os\nfor _ in range(10): os.fork() or os._exit(0)",
            "Starts too many processes",
            "it started more than 2 processes, or too many threads. Does a loop keep starting them?",
            marks=on_posix,
        ),
        pytest.param(
            "file_mb: 1",
            "with open('log.txt', 'w') as log: log.write('x' * 3_000_000)",
            "Writes too much",
            "it wrote more than 1 MB to files. Does a loop write without end?",
            marks=on_posix,
        ),
    ],
    ids=["output", "cpu", "wall", "memory", "processes", "files"],
)
def test_a_limit_is_named_with_its_size(tmp_path, limit, source, heading, reason):
    (item,) = graded(spec_in(tmp_path, f"limits: {{{limit}}}\n{GREETS}"), source).items
    assert item.message.startswith("Your program had to be stopped")
    assert (item.failure.summary, item.message.partition(": ")[2]) == (heading, reason)


# What a student reads about a wrong game.

ROLLS = "messages: {roll: 'You rolled {pips:int}'}\n"


@pytest.mark.parametrize(
    ("demand", "roll", "told"),
    [
        ("value: pips, varies: true", "4", "to change from game to game, but it was 4 in all 30 games."),
        ("value: pips == 6, sometimes: true", "4", "in at least one of 30 games, but that never happened."),
        ("value: pips < 4, always: true", "4", "every time, but in 30 of 30 games it was not so."),
        (
            "value: pips, covers: [1, 6]",
            "random.randrange(1, 6)",
            "to range from 1 to 6, but it was never 6 in 30 games. Check both ends of your random range.",
        ),
        (
            "value: pips > 3, rate: 0.5",
            "4",
            "about 50% of the time, but it happened 30 times out of 30 (100%). That is too far off to be chance.",
        ),
        ("value: pips, repeats: true", "random.randint(1, 6)", "to be the same when the same lines are typed, but it"),
    ],
    ids=["varies", "sometimes", "always", "covers", "rate", "repeats"],
)
def test_a_fault_that_shows_only_over_many_games(tmp_path, demand, roll, told):
    scenario = f"{{title: A, repeat: 30, input: [], expect: [roll], across: [{{at: roll, name: the roll, {demand}}}]}}"
    spec = spec_in(tmp_path, f"{ROLLS}scenarios: [{scenario}]")
    (item,) = graded(spec, f"import random\nprint('You rolled', {roll})").items
    assert item.message.startswith(f"Expected the roll {told}")
    assert item.failure.summary == "Over many games: the roll"


def test_a_long_list_of_right_values_is_cut_short(tmp_path):
    pets = "import random\nprint('Your pet is a', random.choice('cat dog eel fox hen owl yak'.split()))"
    spec = spec_in(tmp_path, "messages: {pet: 'Your pet is a {pet:word}'}\nscenarios: [{title: A, input: []}]", pets)
    (item,) = graded(spec, "print('Your pet is a rock')").items
    assert '"Your pet is a fox" or one of 3 others here, but' in item.message
    assert item.failure.summary == 'Says "Your pet is a …" with a wrong value'


GUESS = """\
import random
number = random.randint(1, 20)
print("Too high" if int(input("Guess? ")) > number else "Fair enough")
input("Ready? ")
print("It was", number)
"""


@pytest.mark.parametrize(
    ("guess", "known"),
    [
        (3, "By what it had said before, the secret could only be 1 or 2."),
        (11, "What it had said before left 10 possibilities for the secret."),
    ],
)
def test_a_secret_that_contradicts_the_hints(tmp_path, guess, known):
    text = f"""
        secret: number
        messages: {{high: Too high, fine: Fair enough, again: 'Ready?', reveal: 'It was {{number:int}}'}}
        scenarios: [{{title: A, input: [{guess}, yes], expect: [reveal]}}]
    """
    liar = edited(GUESS, "random.randint(1, 20)", "1", 'was", number', 'was", 15')
    told = lost(graded(spec_in(tmp_path, text, GUESS), liar))["a"]
    assert told.startswith(f"No secret fits all that the program said in this game. {known}\n")


def test_a_program_that_ends_where_it_should_ask(tmp_path):
    spec = spec_in(tmp_path, "scenarios: [{title: A, input: [Ada]}]", GREETER)
    assert lost(graded(spec, "pass")) == {"a": "Expected the program to ask for input here, but the program ended."}


def test_a_message_that_is_left_out(tmp_path):
    text = "messages: {hi: Welcome in, bye: See you soon}\nscenarios: [{title: A, input: [], expect: [hi, bye]}]"
    (item,) = graded(spec_in(tmp_path, text, "print('Welcome in\\nSee you soon')"), "print('See you soon')").items
    assert item.failure.summary == 'Does not say "Welcome in"'


def test_a_program_that_ignores_what_is_typed_is_told_so(tmp_path):
    text = """
        messages: {ask: 'Go on?', more: Here is more, sure: 'Really stop?'}
        scenarios:
          - {title: Goes on, replies: {ask: y}, expect: [more]}
          - {title: Stops, replies: {ask: n, sure: y}, expect: [sure]}
          - {title: Quits, replies: {ask: q}}
    """
    reference = """
        for _ in range(3):
            answer = input("Go on? ")
            if answer == "n":
                input("Really stop? ")
            if answer != "y":
                break
            print("Here is more")
    """
    deaf = edited(reference, "answer = input", 'answer = "y"; input')
    failures = lost(graded(spec_in(tmp_path, text, reference), deaf))
    assert set(failures) == {"stops", "quits"}
    assert "The program ignores its input: it printed the same in every game" in failures["stops"]


def test_wording_that_could_hardly_be_checked(tmp_path):
    text = """
        messages: {hi: Welcome in, rule: No running, bye: See you soon}
        scenarios: [{title: A, input: [], expect: [hi, rule, bye]}]
        wording: {points: 3}
    """
    failures = lost(graded(spec_in(tmp_path, text), "print('Welcome in')"))
    assert failures["wording"] == "Only 1 of the 3 required messages could be checked."


def test_a_right_game_that_outlasts_the_limit_is_for_review(tmp_path):
    text = "limits: {turns: 9}\nmessages: {ask: 'More?'}\nscenarios: [{title: A, replies: {ask: y}}]"
    endless = "while input('More?') == 'y': pass"
    (item,) = graded(spec_in(tmp_path, text, endless), endless).items
    assert item.review == "The game was still going, rightly, after 9 turns."


def test_a_reply_that_needs_what_was_never_said_is_for_review(tmp_path):
    text = """
        messages: {ask: 'Which?', roll: 'You rolled {pips:int}'}
        scenarios: [{title: A, replies: {ask: '{{ pips }}'}}]
    """
    (item,) = graded(spec_in(tmp_path, text), "input('Which?')").items
    assert item.review.endswith("`pips` needs `pips`, which has no value yet.")


# What a student reads about the source and the files.

HEADER = "{check: header, title: H, labels: [Name, Date]}"
RESOURCES = "{check: resources, title: R}"
OUTPUT = "{check: sample_output, title: O}"
TALKER = "print('Welcome to the game')\nprint('Thanks for playing today')\n"
FINDINGS = {
    "whole header": (HEADER, "# Name: Ada\n# Date: today\nprint()", "The header is filled in."),
    "half a header": (HEADER, "# Name: Ada\nprint()", 'Add the line "# Date: ..." to your header.'),
    "blank resources": (
        RESOURCES,
        "# Resources used:\nprint()",
        '"Resources used" on line 1 is blank. List what you used, or write "none".',
    ),
    "no header at all": (
        f"{HEADER}, {RESOURCES}",
        "print()",
        "There is no header and so no resources line. That is charged once, to the header. "
        'After "Resources used:" in your header, list what you used, or write "none".',
    ),
    "misspelt function": (
        "{check: function, title: F, name: play}",
        "def paly(): pass",
        "Your file should define the function play(), with no parameters. It defines paly(): check the spelling.",
    ),
    "enough comments": (
        "{check: comments, title: C, at_least: 1}",
        "print()\n# Greet the player\nprint('Hi')",
        "Your code is explained by 1 line of comments.",
    ),
    "no comments": (
        "{check: comments, title: C}",
        "print()",
        "Your code has no comments, apart from any header, pasted output or code that is switched off. "
        "Say what each main step does, in at least 3 places.",
    ),
    "output": (
        OUTPUT,
        TALKER + "# Welcome to the game\n# Thanks for playing today",
        "Output of your program is pasted from line 3.",
    ),
    "other output": (
        OUTPUT,
        TALKER + "# Sample output\n# one\n# two\n# three",
        "The text from line 3 may be output, but little of it is like yours.",
    ),
    "bare output": (
        OUTPUT,
        TALKER + "Welcome to the game\nThanks for playing today\n" * 2,
        "Output is pasted from line 3, but not as a comment: Python takes it for code.",
    ),
    "no output": (
        OUTPUT,
        TALKER,
        "No output of your program was found at the bottom of the file. Run it a few times, "
        "and paste what it prints below your code as comments or between triple quotes.",
    ),
}


@pytest.mark.parametrize("case", FINDINGS)
def test_a_finding_in_the_source(tmp_path, case):
    checks, source, told = FINDINGS[case]
    assert graded(spec_in(tmp_path, f"checks: [{checks}]"), source).items[-1].message == told


@pytest.mark.parametrize(
    ("check", "source", "review"),
    [
        ("comments", "print()\n# Greet the player\nprint('Hi')", "There are few comments: 1 line."),
        ("names", "gs = 1\nmx = 2\ntotal = 3", "Several names are very short or vague: gs and mx."),
    ],
)
def test_a_doubt_about_style_is_told_to_the_ta(tmp_path, check, source, review):
    assert graded(spec_in(tmp_path, f"checks: [{{check: {check}, title: A}}]"), source).items[0].review == review


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("game.py", "Your program is named game.py."),
        ("game (1).py", "game (1).py counts as game.py: a browser or course site adds such endings."),
        ("Game.py", "Your program is named Game.py. Rename it to exactly game.py."),
        ("essay.txt", "No program named game.py could be graded."),
    ],
)
def test_the_programs_name(tmp_path, name, told):
    spec = spec_in(tmp_path, "checks: [{check: file_name, title: A}]")
    assert grader.grade(spec, write(tmp_path / "ada" / name, GREETER).parent).items[0].message == told


@pytest.mark.parametrize(
    ("length", "words"),
    [
        ("", ""),
        ("min_words: 150", " of about 150 words or more"),
        ("max_words: 200", " of up to 200 words"),
        ("min_words: 150, max_words: 200", " of about 150 to 200 words"),
    ],
)
def test_a_missing_pdf_is_asked_for_with_its_length(tmp_path, length, words):
    (item,) = graded(spec_in(tmp_path, f"checks: [{{check: pdf, title: A, {length}}}]"), GREETER).items
    assert item.message == f"No PDF was handed in. Save your text{words} as a PDF, and hand it in beside your program."


def test_a_pdf_reader_that_cannot_start_is_our_fault(course, monkeypatch):
    spec = spec_in(course, "checks: [{check: pdf, title: A}]")
    write(course / "class/essay.pdf", "%PDF-1.4")
    monkeypatch.setenv("GRADER_RUNNER", "pipe")  # It starts no process before there is a game to play.
    monkeypatch.setattr(sys, "executable", str(course / "uninstalled"))
    result = grader.grade(spec, course / "class")
    assert (result.status, "The PDF reader did not start: " in result.message) == ("error", True)


def test_files_that_are_damaged_inside_a_zip(course):
    archive = zip_of(course / "ada.zip", {"game.py": GREETER, "a.txt": "intact", "b.txt": "intact"})
    archive.write_bytes(archive.read_bytes().replace(b"intact", b"broken"))
    assert grader.grade("spec.yaml", archive).notes == (
        "a.txt was left out: it is damaged inside its zip. Make the zip again. The same goes for b.txt.",
    )


@pytest.mark.parametrize(
    ("more", "source", "status", "headline"),
    [
        ("", GREETER, 0, "Everything is right. Well done!"),
        ("", "input()", 1, "One thing to fix."),
        ("checks: [{check: manual, title: Essay}]", GREETER, 0, "Everything that was checked is right."),
        ("", "import msvcrt\nmsvcrt.heapmin()", 1, "Nothing has been checked yet."),
    ],
)
def test_the_headline_of_a_report(course, more, source, status, headline):
    write(course / "spec.yaml", HEAD + GREETS + more)
    write(course / "game.py", source)
    assert said(*CHECK, "--html", "report.html", status=status).endswith("Report: report.html")
    assert headline in (course / "report.html").read_text("utf-8")


# What an instructor reads about a spec.


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("title: Total:\t5", "The text has a colon."),
        ("ignore: [cases]", '"cases" is not possible here. Did you mean "case"?'),
        (
            "scenarios: [{title: A, until: turn 3}]",
            "the expression `turn 3` cannot be read: expected token 'end', got 'integer'.",
        ),
        (
            "scenarios: [{title: A, across: [{value: turn, rate: 90}]}]",
            "`rate` is a share from 0 to 1: write 90 % as 0.9.",
        ),
    ],
    ids=["tab", "choice", "expression", "rate"],
)
def test_a_mistake_in_a_spec(tmp_path, text, told):
    with pytest.raises(grader.SpecError) as refusal:
        spec_in(tmp_path, text)
    assert told in str(refusal.value)


def test_a_spec_that_cannot_be_read(course, monkeypatch):
    refuse(monkeypatch, Path, "open", "spec.yaml")
    with pytest.raises(grader.SpecError) as refusal:
        grader.load_spec("spec.yaml")
    assert str(refusal.value) == "Cannot read the spec spec.yaml: Permission denied. Check its name and permissions."


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("random.randint(5, 4)", "ValueError: empty range for randrange()"),
        ("random.choice([])", "IndexError: Cannot choose from an empty sequence"),
        ("random.sample([1], 2)", "ValueError: Sample larger than population or is negative"),
        ("open('words.txt')", "FileNotFoundError: [Errno 2] No such file or directory: 'words.txt'"),
        ("input()", "EOFError: EOF when reading a line"),
    ],
)
def test_a_reference_that_crashes(tmp_path, line, error):
    spec = spec_in(tmp_path, 'scenarios: [{title: A, input: [Ada, "\\x04"]}]', f"import random\ninput()\n{line}")
    with pytest.raises(grader.SpecError) as refusal:
        graded(spec, "input()\ninput()")
    assert "solution.py:3: the reference crashed after we typed 'Ada'" in str(refusal.value)
    assert str(refusal.value).endswith(f"({error}). Fix the reference, or what the scenario types.")


TOO_MANY_DRAWS = (
    "the reference has too many possible draws. Draw only what is needed, and print each draw before the next "
    "(not a shuffle, or a loop that draws again); or set `follow_reference: false` here, and check its values"
)
REVIEWS = {
    "forbidden": (
        "scenarios: [{title: A, input: [Ada], never: [Hello Ada]}]",
        GREETER,
        'the reference fails "A". The program said "Hello Ada" here, where it should not. Typed: Ada. '
        "Correct it, or the spec.",
    ),
    "misworded": (
        "messages: {hi: Welcome to the game!}\nwording: {title: W}\n"
        "scenarios: [{title: A, input: [], expect: [hi], follow_reference: false}]",
        "print('Welcome to the game.')",
        'It prints "Welcome to the game." for "Welcome to the game!". Correct it, or the spec.',
    ),
    "in another reading": (
        "readings: {RUDE: [false, true]}\nscenarios: [{title: A, input: [Ada], never: [Go away]}]",
        "RUDE = False\ninput()\nprint('Go away' if RUDE else 'Come in')",
        'the reference with RUDE = True fails "A".',
    ),
    "never shown": (
        ROLLS + "scenarios: [{title: A, input: [], expect: [roll], reach: pips == 7}]",
        "import random\nprint('You rolled', random.randint(1, 6))",
        'the reference does not show "A". No game came to what this item is about, '
        "although each was played rightly. Correct what the scenario types or expects.",
    ),
    "not followed": (
        "scenarios: [{title: A, input: []}]",
        "import random\nprint(int(''.join(random.choices('123456', k=12))) % 999_999_937)",
        f'the reference cannot be followed in "A": {TOO_MANY_DRAWS}',
    ),
    "not judged": (
        "scenarios: [{title: A, input: []}]",
        "import random\nrandom.choices(range(6), k=12)\nprint('Drawn')",
        f'a wrong game of "A" could not be judged: {TOO_MANY_DRAWS}',
    ),
}


@pytest.mark.parametrize("case", REVIEWS)
def test_a_reference_that_does_not_pass_its_own_spec(course, case):
    text, reference, told = REVIEWS[case]
    spec_in(course, text, reference)
    assert told in said("spec", "check", "spec.yaml", status=1)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (
            "messages: {hi: Hello Ada, typo: Hello Ida}\n" + GREETS,
            '"hi" and "typo" are too alike: a slip in one may be read as the other. '
            "Reword one, or make them one message with a placeholder.",
        ),
        (
            "messages: {bye: See you soon}\n" + GREETS,
            'the reference never says "bye" in any game. Correct its text, or add a scenario that leads to it.',
        ),
    ],
    ids=["alike", "never said"],
)
def test_a_warning_about_a_spec_has_its_cure(course, text, told):
    spec_in(course, text, GREETER)
    assert told in said("spec", "check", "spec.yaml")


def test_the_audit_says_what_to_do_with_survivors(course):
    spec_in(course, GREETS, "print('Hello', input('Name? '))")
    assert "For each of those, see that the handout allows it, or add a scenario that shows it." in said(
        "spec", "audit", "spec.yaml"
    )


def test_a_draft_needs_a_program(course):
    write(course / "game.py", "")
    assert said("spec", "init", "game.py", status=2) == (
        "game.py is empty. Save your work in your editor, then hand the file in again."
    )


# What a TA reads about a class.


@pytest.mark.parametrize(
    ("zone", "why"), [("EST", "EST does not name one zone"), ("Mars/Base", "this computer knows no zone Mars/Base")]
)
def test_a_due_date_in_an_unknown_zone(course, zone, why):
    write(course / "spec.yaml", HEAD + GREETS + "late: {percent_per_day: 10}")
    due = f"2026-03-02 23:59 {zone}"
    assert f'"{due}" is not a date and time: {why}.' in said(*BATCH, "--due", due, status=2)


@pytest.mark.parametrize(
    ("roster", "told"),
    [
        (
            "Name,ID\nGrace Hopper,7\n",
            "No submission belongs to anybody in roster.csv. "
            "Export it from the same course (in Moodle, the same assignment), or leave out --roster.",
        ),
        (
            "Student,ID,Section\nada,1,Lab\n",
            "roster.csv has no column of points for an assignment. Make one in Canvas, then export again.",
        ),
    ],
    ids=["another course", "no column"],
)
def test_a_roster_that_does_not_fit(course, roster, told):
    write(course / "roster.csv", roster)
    assert told in said(*BATCH, "--roster", "roster.csv", status=2)


def test_an_overrides_file_that_cannot_be_used(course):
    write(course / "out/overrides.csv", "who,points\nada,1\n")
    assert "Its first row should be: student,item,score,reason," in said(*BATCH, status=2)
    write(course / "out/overrides.csv", "student,item,score,reason\nada,total,many,Appeal\n")
    assert said(*BATCH, status=2).endswith("Nothing was changed. Mend these rows and run the command again.")


def test_a_changed_grade_is_told_to_the_student_and_a_stale_one_to_the_ta(course):
    write(course / "spec.yaml", HEAD + GREETS + "checks: [{check: manual, title: Essay}]")
    write(course / "out/overrides.csv", "student,item,score,reason\nada,essay,1,\n")
    said(*BATCH)
    page = (course / "out/students/ada.html").read_text("utf-8")
    assert "Marked by the course staff" in page
    write(course / "class/ada.py", "input()")
    said(*BATCH)
    assert (
        "The work has changed since this was decided, and the decision still applies. Confirm it or take it back in "
        "the review. In an overrides file, edit its reason or delete its row."
    ) in (course / "out/index.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("file", "told"),
    [
        (
            "bob_LATE_1_91_game.py",
            "The LMS marks this late without saying exactly how late, so only what is certain was charged: 1 day. "
            "Give the true number in the review, or under days_late in the overrides file.",
        ),
        (
            "1-2 - Bob Roe - Mar 2, 2026 1100 PM - game.py",
            "Only one of the due date and the time of handing in has a time zone, so only what is certain was "
            "charged: 0 days. Give --due without a zone, by the clock of the LMS.",
        ),
    ],
    ids=["Canvas", "Brightspace"],
)
def test_lateness_that_is_uncertain(course, file, told):
    write(course / "spec.yaml", HEAD + GREETS + "late: {percent_per_day: 10, due: 2026-03-02 23:59 UTC}")
    (course / "class/ada.py").rename(course / "class" / file)
    said(*BATCH)
    assert told in (course / "out/index.html").read_text("utf-8")
    (page,) = (course / "out/students").glob("*.html")
    assert ("This may have been late. Nothing was taken off." in page.read_text("utf-8")) == ("0 days" in told)


def test_a_class_folder_that_cannot_be_read(course, monkeypatch, patched_cli):
    refuse(monkeypatch, os, "scandir", "class")
    assert patched_cli(*BATCH) == (2, f"{course / 'class'} cannot be read (Permission denied). Check its permissions.")


def test_an_old_page_that_cannot_be_deleted(course, monkeypatch, patched_cli):
    said(*BATCH)
    (course / "class/ada.py").rename(course / "class/bob.py")
    refuse(monkeypatch, Path, "unlink", "ada.html")
    status, told = patched_cli(*BATCH)
    assert status == 2
    assert told.startswith(f"Cannot delete the outdated {Path('out/students/ada.html')}: Permission denied. Close it")


# What any command may say.


def test_a_misspelt_option(course):
    assert "No such option" in said(*CHECK, "--htlm", status=2)


def test_an_item_that_cannot_be_played(course):
    assert said("play", *CHECK[1:], "--item", "greet", status=2) == (
        'No game belongs to an item "greet". Did you mean "greets"?'
    )


@on_posix
def test_a_python_that_is_too_old(course):
    script(course / "old", "echo 2 7 $0")
    assert said(*CHECK, "--python", "./old", status=2) == (
        "'./old' is Python 2.7. Give an interpreter of version 3.8 or later."
    )


@on_posix
def test_a_fault_of_ours_says_how_to_see_more(course):
    script(course / "shim", "echo 3 12 ./gone")
    play = ("play", *CHECK[1:], "--python", "./shim")
    told = said(*play, status=3)
    assert told.startswith("The grader failed: Could not start ./gone: ")
    assert told.endswith("Run it with GRADER_DEBUG=1 for the details to report.")
    assert "Traceback" in run(sys.executable, "-m", "grader", *play, GRADER_DEBUG="1").stderr


def test_ctrl_c(course, monkeypatch, patched_cli):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "read_bytes", interrupt)
    assert patched_cli(*CHECK) == (130, "Stopped.")
    assert patched_cli(*BATCH) == (130, "Stopped. What was graded is kept: run the same command to go on.")


@on_linux
def test_a_program_that_cannot_be_prepared(course):
    dies = "import os\nos.setsid = lambda: os._exit(1)"
    write(course / "site/sitecustomize.py", dies)
    script(course / "shim", f'[ "$1" = -c ] && echo 3 12 $0 || PYTHONPATH={course}/site exec {sys.executable} "$@"')
    told = said(*CHECK, "--python", course / "shim", status=3, GRADER_RUNNER="fork")
    assert "Could not prepare the program: its process ended or hung." in told


# What an instructor reads about a kit or a bundle.


def test_a_dependency_that_is_too_new_to_pack(course):
    write(course / "site/colorama-9.0.dist-info/METADATA", "Name: colorama\nVersion: 9.0\nRequires-Python: >=3.12\n")
    write(course / "site/colorama-9.0.dist-info/RECORD", "colorama-9.0.dist-info/METADATA,,\n")
    path = os.pathsep.join([str(course / "site"), os.environ.get("PYTHONPATH", "")])
    assert said("gradescope", "bundle", "--spec", "spec.yaml", status=2, PYTHONPATH=path) == (
        "colorama 9.0 needs Python 3.12, but what is packed must run on 3.10. "
        'Install an older one: pip install "colorama<9.0"'
    )


def test_a_kit_says_what_it_leaves_out_and_that_it_is_damaged(course):
    spec_in(course, "scenarios: [{title: A, input: [Ada]}, {title: B, input: [Bo], visibility: hidden}]", GREETER)
    assert said("kit", "--spec", "spec.yaml") == (
        "Wrote check.pyz. Students put it beside their work and run: python check.pyz It leaves these unchecked: B"
    )
    check = (sys.executable, "check.pyz", "game.py", "--json", "result.json")
    told = " ".join(run(*check, XDG_CACHE_HOME=str(course / "a"), LOCALAPPDATA="").stdout.split())
    assert "This score is provisional: the full grader checks more, so your final score may differ." in told
    assert "Only the full grader can check this." in (course / "result.json").read_text("utf-8")

    kit = course / "check.pyz"
    data = kit.read_bytes()
    with zipfile.ZipFile(kit) as archive:
        start = archive.getinfo("lib/grader/errors.py").header_offset
    kit.write_bytes(data[:start] + b"\0\0" + data[start + 2 :])
    done = run(*check, XDG_CACHE_HOME=str(course / "b"), LOCALAPPDATA="")
    assert (done.returncode, done.stderr.partition(": ")[0]) == (3, "The check cannot unpack itself")
    assert done.stderr.endswith(". Free some space, or download it again.\n")


TRY = ("gradescope", "try", "autograder.zip", "game.py")


def test_a_bundle_cannot_be_tried_without_bash(course):
    zip_of(course / "autograder.zip", {})
    assert said(*TRY, status=2, PATH=str(course)) == (
        "Gradescope's scripts need bash. Try the bundle on Linux, macOS or WSL; it can be built here."
    )


@on_posix
def test_a_bundle_whose_scripts_fail(course):
    zip_of(course / "autograder.zip", {"setup.sh": "echo No such package; exit 1", "run_autograder": ""})
    assert said(*TRY, status=2) == "setup.sh failed, as it would on Gradescope: No such package"
    zip_of(course / "autograder.zip", {"setup.sh": "", "run_autograder": "echo Forgot to write"})
    told = said(*TRY, status=3)
    assert "The bundle wrote no valid results.json (" in told and "Forgot to write" in told


@on_posix
def test_a_trial_tells_what_the_student_does_not_see(course):
    test = {"number": "1", "name": "A", "score": 1, "max_score": 1}
    results = json.dumps({"score": 2, "tests": [test, test | {"visibility": "hidden"}]})
    scripts = {"setup.sh": "echo Installed", "run_autograder": f"echo '{results}' > results/results.json"}
    zip_of(course / "autograder.zip", scripts)
    assert said(*TRY).endswith("Not shown to the student: the total and 1 of the 2 items. For staff only: Installed")
