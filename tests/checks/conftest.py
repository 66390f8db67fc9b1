import textwrap
import zlib
from contextlib import closing

import pytest

from grader.checks.checker import Checker
from grader.spec import options
from grader.spec.model import Message, Spec
from grader.submission.model import FoundProgram
from grader.submission.program import find_program
from tests.submission.gathering import gather

MESSAGES = [
    "PA04: Guessing Game",
    "How many guesses do I get?",
    "My guess is {number:int}. Is it higher, lower, or the same?",
    "Too easy!",
    "Thanks for playing!",
]
CHECKS = (
    options.HeaderCheck(
        check="header",
        id="header",
        title="",
        labels=("NAME", "COMPUTING ID", "PA NUMBER and NAME", "Resources used"),
        may_be_empty=("Resources used",),
        placeholders=("I. Lv. Sneks", "sneks_r_ssssuper@python.edu", "PA##", "Name of the Assignment"),
    ),
    options.ResourcesCheck(check="resources", id="resources", title=""),
    options.FunctionCheck(check="function", id="function", title="", name="guess_number_game"),
    options.CommentsCheck(check="comments", id="comments", title=""),
    options.NamesCheck(check="names", id="names", title=""),
    options.SampleOutputCheck(check="sample_output", id="output", title=""),
    options.FileNameCheck(check="file_name", id="name", title=""),
    options.PdfCheck(check="pdf", id="pdf", title="", min_words=150, max_words=200),
    options.ManualCheck(check="manual", id="manual", title="", kind="files"),
)


@pytest.fixture(scope="session")
def make_spec():
    def make(checks=CHECKS, **limits):
        return Spec(
            title="PA04",
            program=options.Program(file="guessing_game.py"),
            messages={f"m{number}": Message(text=text) for number, text in enumerate(MESSAGES)},
            checks=checks,
            limits=options.Limits(**limits),
        )

    return make


@pytest.fixture(scope="module")
def check(make_spec):
    """Run every check on these files."""
    spec = make_spec(pdf_mb=1, upload_mb=2)

    def run(files):
        contents = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
        submission = gather("ada", contents, spec.limits)
        program = find_program(submission, spec.program.file, spec.limits)
        return checker.start(submission, program if isinstance(program, FoundProgram) else None)()

    with closing(Checker(spec)) as checker:
        yield run


@pytest.fixture(scope="session")
def make_pdf():
    """Make a one-page PDF of so many words, of a text, or of raw drawing commands."""

    def make(content, picture=False):
        if isinstance(content, int):
            content = " ".join((["loops", "are", "really", "useful."] * content)[:content])
        if isinstance(content, str):
            lines = " ".join(f"({line}) '" for line in textwrap.wrap(content, 80))
            content = f"BT /F 11 Tf 14 TL 72 760 Td {lines} ET".encode()
        packed = zlib.compress(content)
        objects = [
            b"<</Type/Catalog/Pages 2 0 R>>",
            b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>%s>>>>"
            % (b"/XObject<</I 6 0 R>>" if picture else b""),
            b"<</Length %d/Filter/FlateDecode>>stream\n%s\nendstream" % (len(packed), packed),
            b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
            b"<</Subtype/Image/Width 1/Height 1/ImageMask true/Length 1>>stream\nx\nendstream",
        ]
        data, index = b"%PDF-1.4\n", b"xref\n0 7\n0000000000 65535 f \n"
        for number, body in enumerate(objects, 1):
            index += b"%010d 00000 n \n" % len(data)
            data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
        return data + index + b"trailer\n<</Size 7/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % len(data)

    return make
