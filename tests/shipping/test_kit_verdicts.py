"""Without the reference, the engine fails no correct program and still finds most bugs."""

import os
from contextlib import contextmanager

import pytest

from grader import load_spec
from grader.files import write_atomically
from grader.grading.grade import Grader
from grader.shipping.kit import students_spec
from grader.submission.read import read_submission
from tests.helpers import GAMES, graded, labels_of, samples_of, spec_in
from tests.shipping.bare import IS_LONG_RUN

SEEDS = range(min(3, int(os.environ.get("GRADER_TEST_SEEDS", "1"))))


@contextmanager
def kit_for(game, folder):
    """Yields the function that tells which kinds of item the kit fails for a sample."""
    files, _ = students_spec(game)
    assert list(files) == ["spec.yaml"]
    write_atomically(folder / "spec.yaml", files["spec.yaml"])
    spec = load_spec(folder / "spec.yaml")
    assert spec.solution is None

    with Grader(spec) as grader:

        def failed(name, seed):
            result = grader.grade(read_submission(samples_of(game) / name, spec.limits), seed)
            assert result.status == "graded", result.message
            return {item.id: item.kind for item in result.items if item.passed is False}

        yield failed


def labelled(game, *labels):
    return [name for name, entry in labels_of(game).items() if entry["label"] in labels]


@pytest.mark.parametrize("game", GAMES)
def test_it_fails_no_program_that_plays_rightly(game, tmp_path):
    names = labelled(game, "correct", "paperwork", "wording")
    with kit_for(game, tmp_path) as failed:
        for name in names if IS_LONG_RUN else names[1::5]:
            label = labels_of(game)[name]
            allowed = {"wording"} if label["label"] == "wording" else set(label.get("items", ()))
            for seed in SEEDS:
                assert set(failed(name, seed)) <= allowed, (name, seed)


def test_it_finds_nine_in_ten_of_the_bugs_in_the_class(tmp_path):
    names = labelled("pa04", "bug")[:: 1 if IS_LONG_RUN else 2]
    with kit_for("pa04", tmp_path) as failed:
        missed = [name for name in names if "behaviour" not in failed(name, 0).values()]
    assert len(missed) <= len(names) / 10, missed


def test_hidden_wording_is_not_judged_but_still_forgives_a_near_miss(tmp_path):
    spec = spec_in(
        tmp_path,
        """
        messages: {bye: "Thank you for playing, goodbye!"}
        scenarios: [{title: Ends, input: [], expect: [bye]}]
        wording: {title: Quokka, points: 5, visibility: hidden}
        """,
    )
    files, left_out = students_spec(str(spec.path))
    assert [item.title for item in left_out] == ["Quokka"]
    assert b"Quokka" not in files["spec.yaml"]
    write_atomically(tmp_path / "kit.yaml", files["spec.yaml"])
    result = graded(load_spec(tmp_path / "kit.yaml"), "print('Thank you for playing goodbye')")
    assert [(item.passed, item.max_score, item.slips) for item in result.items] == [(True, 1, ()), (None, 5, ())]
