"""Results built by hand, so that these tests need no spec and no runner."""

from dataclasses import replace

from grader.grading.result import Adjustment, Document, Exchange, Failure, Item, Line, Result, Slip

SOURCE = '''\
# NAME: Ada Example
def guess_number_game():
    """Guess a number,
    by halving."""
    low, high = 1, 100
    tries = int(input("How many guesses do I get? "))
    while tries > 0:
        guess = (low + high) // 2
        answer = input(f"My guess is {guess}. Is it higher, lower, or the same? ")
        if answer == "same":
            print("To easy!")
'''
GUESS = "My guess is {}. Is it higher, lower, or the same?"

FAILURE = Failure(
    cause="higher/guess/guess",
    summary='After "higher": a guess that is not possible',
    explanation="Expected a guess from 51 to 100 here, but the program guessed 50.",
    hint="The guess itself is ruled out too.",
    exchanges=(
        Exchange((Line("How many guesses do I get?", 6),), "5", ("How many guesses do I get?",), prompt=True),
        Exchange((Line(GUESS.format(50), 9),), "higher", (GUESS.format(50),)),
        Exchange((Line(GUESS.format(50), 9, wrong=True),), None, (GUESS.format(75),), wrong=True),
    ),
    file="game.py",
    line=9,
    keys=("5", "higher"),
)
NARROWS = Item(
    "narrows", 'Narrows the range after "higher"', "behaviour", 0, 10, False, FAILURE.explanation, failure=FAILURE
)
WORDING = Item(
    "wording",
    "Exact wording",
    "wording",
    4.5,
    5,
    False,
    "One message differs.",
    slips=(Slip("Too easy!", "To easy!", 11),),
)
OPENING = Item("opening", "Opens the game", "behaviour", 80, 80, True, "All 3 games were right.")
REFLECTION = Item("reflection", "A reflection", "files", 5, 5, True, "reflection.pdf has 172 words.")


def result(*items, **changes):
    items = items or (OPENING, WORDING, NARROWS, REFLECTION)
    made = Result(
        submission="ada",
        status="graded",
        score=sum(item.score or 0 for item in items),
        max_score=sum(item.max_score for item in items),
        games=64,
        items=items,
        title="Guessing Game",
        file="game.py",
        source=SOURCE,
        documents=(Document("reflection.pdf", "Loops were hard at first."),),
        protections=("landlock", "rlimits"),
    )
    return replace(made, **changes)


def failing(**changes):
    """The failed item, with its failure changed."""
    return replace(NARROWS, failure=replace(FAILURE, **changes))


def everywhere(text):
    """A result with this text in every field that holds text."""
    turns = (Exchange((Line(text, 1, wrong=True),), text, (text,), wrong=True),)
    failure = Failure(text, text, text, text, turns, text, 1, (text,), uses_randomness=True)
    items = (
        Item(text, text, "behaviour", 0, 1, False, text, text, failure=failure),
        Item("blocked", text, "behaviour", 0, 1, False, text, text, blocked_by=text),
        Item(
            "wording",
            text,
            "wording",
            0,
            1,
            False,
            text,
            slips=(Slip(text, "x" + text, 1), Slip("a", text), Slip(text, "")),
        ),
        Item("pending", text, "source", None, 1, None, text, pending=True),
        Item("unchecked", text, "source", None, 1, None, text),
        Item("passed", text, "files", 1, 1, True, text, text),
    )
    return result(
        *items,
        **dict.fromkeys(("submission", "title", "message", "file", "student_name", "student_id"), text),
        source=f"{text}\n# {text}\nprint('''{text}''')\n",
        notes=(text,),
        documents=(Document(text, text),),
        protections=(text,),
        adjustments=(Adjustment("override", text, 1, text, text),),
    )
