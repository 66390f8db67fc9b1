"""The check for a PDF of about the right length."""

import re
from collections.abc import Mapping, Sequence

from grader.checks.finding import Finding
from grader.checks.pdf_reader import Pdf
from grader.checks.source import words
from grader.prose import counted, listed
from grader.spec.options import Limits, PdfCheck
from grader.submission.model import Submission

# "About" so many words: a title and a name add some, and word processors count differently.
_NEAR_MINIMUM, _DOUBTFUL_MINIMUM, _NEAR_MAXIMUM = 0.9, 0.75, 1.25
_MOST_PDFS = 6
_WRITING = (".docx", ".doc", ".odt", ".pages", ".rtf", ".gdoc", ".txt", ".md")
_SAVE_AGAIN = "Save it as a PDF again from your word processor."
# The cause and the cure.
_FAULTS = {
    "locked": ("is protected by a password or encryption", "Save it again without that."),
    "damaged": ("is damaged, or is not really a PDF", _SAVE_AGAIN),
    "too hard": ("took too much time or memory to read", _SAVE_AGAIN),
    "too large": ("is larger than the limit of {limits.pdf_mb} MB", "Save it again without large pictures."),
    "not read": ("was handed in, but could not be read", "Hand in only the files that are needed."),
}


def choose_pdfs(submission: Submission, limits: Limits) -> tuple[dict[str, bytes], dict[str, Pdf]]:
    """The PDFs to read, smallest first, and those that will not be read."""
    files = submission.files
    paths = [path for path, data in files.items() if path.lower().endswith(".pdf") or data.startswith(b"%PDF-")]
    paths.sort(key=lambda path: (path.count("/"), len(files[path])))
    unread = {path: Pdf(fault="not read") for path in submission.skipped if path.lower().endswith(".pdf")}
    unread |= {path: Pdf(fault="too large") for path in paths if len(files[path]) > limits.pdf_mb * 1024 * 1024}
    paths = [path for path in paths if path not in unread]
    unread |= {path: Pdf(fault="not read") for path in paths[_MOST_PDFS:]}
    return {path: files[path] for path in paths[:_MOST_PDFS]}, unread


def check_pdf(
    check: PdfCheck, pdfs: Mapping[str, Pdf], submission: Submission, messages: Sequence[str], limits: Limits
) -> tuple[Finding, str]:
    """The finding for the best of the PDFs, and that one's path."""
    if not pdfs:
        return Finding(0, _no_pdf(check, submission)), ""
    own = [path for path, pdf in pdfs.items() if not _is_handout(check, pdf, messages)]
    if not own:
        path = next(iter(pdfs))
        doubt = f"{path} has {counted(count_words(pdfs[path].text), 'word')}, and may be the assignment's own handout."
        return Finding(1, f"{doubt} Hand in your own text{_of_length(check)}.", doubt), path
    findings = {path: _judge(check, path, pdfs[path], limits) for path in own}
    best = max(own, key=lambda path: (findings[path].share, not findings[path].review, bool(pdfs[path].text.strip())))
    return findings[best], best


def count_words(text: str) -> int:
    whole = re.sub(r"(?<=[a-z])[-\xad]\n(?=[a-z])", "", text)
    return sum(any(map(str.isalnum, word)) for word in re.split(r"[\s\u200b]+", whole))


def _judge(check: PdfCheck, path: str, pdf: Pdf, limits: Limits) -> Finding:
    def doubtful(fact: str, advice: str = "") -> Finding:
        return Finding(1, f"{fact} {advice or 'A person will look at it.'}", review=fact)

    if pdf.fault:
        cause, cure = _FAULTS[pdf.fault]
        return doubtful(f"{path} {cause.format(limits=limits)}.", cure)
    count = count_words(pdf.text)
    if count == 0 or _is_garbled(pdf.text, count):
        return doubtful(f"{path} has no text that can be read, so its words were not counted. It may be a scan.")
    fact = f"{path} has {counted(count, 'word')}."
    asked = f"The assignment asks for a text{_of_length(check)}."
    if check.max_words is not None and count > check.max_words * _NEAR_MAXIMUM:
        return doubtful(f"{fact} {asked}")
    if count >= check.min_words * _NEAR_MINIMUM:
        return Finding(1, fact)
    if count >= check.min_words * _DOUBTFUL_MINIMUM:
        return doubtful(f"{fact} {asked}", "Write a little more.")
    if pdf.pictures:
        return doubtful(f"{fact} It also has pictures, which may hold more.", asked)
    return Finding(count / check.min_words, f"{fact} {asked} Write more.")


def _is_garbled(text: str, count: int) -> bool:
    """Some PDFs give their letters without spaces, with a space after each, or as the numbers of glyphs."""
    letters = sum(map(str.isalpha, text))
    return letters < len("".join(text.split())) / 2 or not 1.8 < letters / count < 12


def _is_handout(check: PdfCheck, pdf: Pdf, messages: Sequence[str]) -> bool:
    """Whether it is far too long, and quotes most of the program's messages."""
    if check.max_words is None or count_words(pdf.text) < 3 * check.max_words:
        return False
    text = "".join(words(pdf.text))
    found = sum("".join(words(max(re.split(r"\{[^{}]*\}", message), key=len))) in text for message in messages)
    return found > len(messages) / 2


def _of_length(check: PdfCheck) -> str:
    if check.max_words is None:
        return f" of about {check.min_words} words or more" if check.min_words else ""
    return (
        f" of about {check.min_words} to {check.max_words} words"
        if check.min_words
        else f" of up to {check.max_words} words"
    )


def _no_pdf(check: PdfCheck, submission: Submission) -> str:
    writing = [
        path
        for path in submission.files
        if path.lower().endswith(_WRITING) and not re.search(r"(?i)\.py\b|readme|requirements|license", path)
    ]
    if writing:
        return (
            f"No PDF was handed in, only {listed(writing, most=3)}. "
            "Open your text, choose Save As, Export or Download as PDF, and hand in that file."
        )
    return f"No PDF was handed in. Save your text{_of_length(check)} as a PDF, and hand it in beside your program."
