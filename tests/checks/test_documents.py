import io

import pypdf
import pytest

GAME = {"guessing_game.py": "print()"}
HANDOUT = "Print How many guesses do I get? and Too easy! and Thanks for playing! " + "Then do the next step. " * 150


@pytest.mark.parametrize(
    ("name", "share"),
    [
        *[(f"hw/guessing_game{ending}.py", 1) for ending in ["", " (1)", "(2)", "-2", "-1 (1)", " copy 2", " - Copy"]],
        *[(name, 0) for name in ["Guessing_Game.py", "guessing_game.py.txt", "guessing_game2.py", "pa4.py"]],
    ],
)
def test_file_name(check, name, share):
    found = check({name: "print()"}).by_id["name"]
    assert (found.share, found.review) == (share, "")
    assert "guessing_game.py" in found.message


@pytest.mark.parametrize(
    ("words", "share", "review"),
    [(60, 0.4, False), (120, 1, True), (140, 1, False), (175, 1, False), (240, 1, False), (900, 1, True)],
)
def test_length(check, make_pdf, words, share, review):
    findings = check(GAME | {"essay.PDF": make_pdf(words)})
    found = findings.by_id["pdf"]
    assert (found.share, bool(found.review)) == (share, review)
    assert found.message.startswith(f"essay.PDF has {words} words.")
    assert [(name, len(text.split())) for name, text in findings.documents] == [("essay.PDF", words)]


def locked(data, password):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(data))
    writer.encrypt(password, "owner", algorithm="RC4-128")
    stream = io.BytesIO()
    writer.write(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda pdf: pdf(b"/I Do", picture=True), "has no text that can be read"),
        (lambda pdf: pdf(4, picture=True), "It also has pictures"),
        (lambda pdf: pdf("loopsarereallyusefulandIlikethem " * 20), "has no text that can be read"),
        (lambda pdf: pdf(170)[:300], "is damaged"),
        (lambda pdf: b"", "is damaged"),
        (lambda pdf: b"PK\x03\x04 a renamed Word file", "is not really a PDF"),
        (lambda pdf: pdf(b"[" * 100_000), "essay.pdf"),
        (lambda pdf: locked(pdf(170), "secret"), "is protected by a password"),
        (lambda pdf: pdf(170) + bytes(2**20), "is larger than the limit of 1 MB"),
        (lambda pdf: pdf(170) + bytes(2**21), "was handed in, but could not be read"),
        (lambda pdf: pdf(HANDOUT), "may be the assignment's own handout"),
    ],
)
def test_a_pdf_that_cannot_be_judged_keeps_its_points_for_review(check, make_pdf, make, said):
    found = check(GAME | {"essay.pdf": make(make_pdf)}).by_id["pdf"]
    assert found.share == 1
    assert said in found.review
    assert said in found.message


def test_a_pdf_that_opens_without_a_password_or_lacks_its_ending_is_read(check, make_pdf):
    assert check(GAME | {"essay": locked(make_pdf(170), "")}).by_id["pdf"].message == "essay has 170 words."


def test_the_best_of_several_is_graded_and_the_handout_hides_nothing(check, make_pdf):
    files = GAME | {"handout.pdf": make_pdf(HANDOUT), "short.pdf": make_pdf(60)}
    assert check(files).by_id["pdf"].share == 0.4
    findings = check(files | {"broken.pdf": b"", "z/essay.pdf": make_pdf(170)})
    assert (findings.by_id["pdf"].share, findings.by_id["pdf"].review) == (1, "")
    assert [name for name, _ in findings.documents] == ["z/essay.pdf"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"README.md": "x"}, "No PDF was handed in. Save your text of about 150 to 200 words as a PDF"),
        ({"reflection.docx": "PK"}, "No PDF was handed in, only reflection.docx."),
        ({"reflection.txt": "loops"}, "No PDF was handed in, only reflection.txt."),
    ],
)
def test_no_pdf(check, files, said):
    found = check(GAME | files).by_id["pdf"]
    assert found.share == 0
    assert said in found.message


def test_without_a_program_only_the_pdf_earns_points(check, make_pdf):
    found = check({"essay.pdf": make_pdf(170)}).by_id
    assert {item: one.share for item, one in found.items() if one.share != 0} == {"pdf": 1, "manual": None}
    assert found["header"].message == "There is no program to check."
