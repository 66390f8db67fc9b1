import ast
import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.checks.similarity import fingerprint, pairs, similar_pairs
from tests.checks.copying import disguise, handout_follower

SAMPLES = {
    path.parent.name: path.read_text(encoding="utf-8", errors="replace")
    for path in sorted((Path(__file__).parents[2] / "sample_submissions").glob("*/*.py"))
}


def find_similar(sources):
    return similar_pairs({name: fingerprint(source) for name, source in sources.items()})


def parses(source):
    try:
        ast.parse(source)
    except SyntaxError:
        return False
    return True


WORKING = [name for name, source in SAMPLES.items() if parses(source) and len(fingerprint(source)) >= 25]
ORIGINAL = SAMPLES["hugo-heron"]


@pytest.fixture(scope="module")
def samples():
    return {name: fingerprint(source) for name, source in SAMPLES.items()}


@pytest.fixture(scope="module")
def followers():
    return {f"follower-{seed}": fingerprint(handout_follower(seed)) for seed in range(500)}


def groups(found):
    return [{pair.first, pair.second, *pair.others} for pair in found]


def test_samples_written_apart_raise_hardly_a_pair(samples):
    assert len(similar_pairs(samples)) <= 2


@pytest.mark.parametrize("edits", [0, 3])
def test_a_disguised_copy_of_any_sample_is_found(samples, edits):
    for name in WORKING:
        found = similar_pairs({**samples, "copier": fingerprint(disguise(SAMPLES[name], edits=edits))})
        assert any({name, "copier"} <= group for group in groups(found)), name


def test_in_a_class_of_five_the_copy_is_found_and_little_else(samples):
    false_pairs = 0
    for name in WORKING:
        classmates = random.Random(name).sample([other for other in WORKING if other != name], 3)
        copy = fingerprint(disguise(SAMPLES[name], edits=3))
        found = groups(similar_pairs({"copier": copy, **{each: samples[each] for each in (name, *classmates)}}))
        assert {name, "copier"} in found
        false_pairs += len(found) - 1
    assert false_pairs <= 2


def test_in_a_class_of_500_who_follow_the_handout_copies_stand_out(samples, followers):
    copied = WORKING[:10]
    copies = {f"copy of {name}": fingerprint(disguise(SAMPLES[name], edits=1)) for name in copied}
    found = groups(similar_pairs({**followers, **samples, **copies}))
    assert all(any({name, f"copy of {name}"} <= group for group in found) for name in copied)
    assert len(set().union(*found)) <= 2 * len(copied) + 20


@pytest.mark.parametrize("edits", [0, 1])
def test_a_program_passed_around_is_one_entry(samples, edits):
    ring = {f"ring-{seed}": fingerprint(disguise(ORIGINAL, seed, edits)) for seed in range(12)}
    found = [group for group in groups(similar_pairs({**samples, **ring})) if group & set(ring)]
    assert found == [{"hugo-heron", *ring}]


def test_copies_are_reported_even_when_they_are_most_of_the_class(samples):
    ring = {f"ring-{seed}": samples["ada-aardvark"] for seed in range(300)}
    (pair,) = similar_pairs({**ring, "bea": samples["bea-bison"]})
    assert (pair.share, groups([pair])) == (1, [set(ring)])


def test_starter_code_is_no_evidence_and_hides_no_copy():
    starter = "\n".join(SAMPLES[name] for name in WORKING[:4])
    sources = {name: f"{starter}\n{SAMPLES[name]}" for name in WORKING[4:12]}
    assert find_similar(sources) == []
    sources["copier"] = disguise(sources[WORKING[4]], edits=2)
    assert groups(find_similar(sources)) == [{WORKING[4], "copier"}]


def test_the_same_messages_comments_and_pasted_output_are_no_evidence():
    pasted = "".join(f"# {line}\n" for line in ORIGINAL.split("\n")) + f'"""{SAMPLES["cal-coyote"][-900:]}"""\n'
    assert find_similar({name: SAMPLES[name] + pasted for name in ("ada-aardvark", "bea-bison")}) == []


def test_programs_too_small_to_differ_are_not_reported():
    parity = 'n = int(input())\nif n % 2 == 0:\n    print(n, "is even")\nelse:\n    print(n, "is odd")\n'
    assert find_similar({"a": parity, "b": parity, "c": "", "d": ""}) == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("while True:", "while True"), ("sum(bounds)", "sum(bounds"), ('"Too easy!"', '"Too easy!'), ("[1, 100]", "[1")],
)
def test_a_syntax_error_hides_no_copy(right, wrong):
    broken = ORIGINAL.replace(right, wrong, 1)
    assert not parses(broken)
    (pair,) = find_similar({"a": disguise(ORIGINAL), "b": broken})
    assert pair.share >= 0.9


def test_reworded_strings_and_padding_hide_no_copy(samples):
    copy = re.sub(r"'[A-Z][^'\n]*'", "'Other words'", disguise(ORIGINAL)) + SAMPLES["bea-bison"]
    found = similar_pairs({**samples, "copier": fingerprint(copy)})
    assert {"hugo-heron", "copier"} in groups(found)


def test_layout_leaves_the_same_runs():
    loose = (
        "def f(a):\n    b = g(\n        a,\n        'x' 'y',\n    )\n    if (b):\n        a = a + \\\n 1\n        h()\n"
    )
    tight = 'def f(a):\r\n\tb=g(a,"xy")\r\n\tif b: a+=1; h()\r\n'
    assert [row[2:] for row in fingerprint(loose)] == [row[2:] for row in fingerprint(tight)]
    assert [row[:2] for row in fingerprint(loose)] == [[1, 1], [2, 5], [6, 6], [7, 8], [9, 9]]


def test_matching_lines_are_the_code_in_each_file():
    (pair,) = find_similar({"a": ORIGINAL, "b": "\n\n\n" + ORIGINAL})
    matched = [ORIGINAL.split("\n")[line - 1].strip() for line in pair.first_lines]
    assert "half_way = sum(bounds) // 2" in matched
    assert all(line and not line.startswith("#") for line in matched)
    assert pair.second_lines == tuple(line + 3 for line in pair.first_lines)


def test_stored_fingerprints_in_any_order_give_the_same_pairs(samples):
    prints = {**samples, "copier": fingerprint(disguise(ORIGINAL, edits=4))}
    stored = json.loads(json.dumps(dict(reversed(prints.items()))))
    assert similar_pairs(stored) == similar_pairs(prints) != []


def test_comparisons_grow_with_the_class_and_not_with_its_square(followers, monkeypatch):
    compared, compare = [], pairs._compare
    monkeypatch.setattr(pairs, "_compare", lambda *arguments: compared.append(1) or compare(*arguments))
    similar_pairs(followers)
    assert 0 < len(compared) <= 3 * len(followers)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["def ", "if ", "x", "\n", "\r", "\\", "\t", "é", "\udc80", "'''", *'()[]:;#"= .'])))
def test_any_text_has_a_fingerprint_within_its_lines(parts):
    source = "".join(parts)
    lines = len(re.split(r"\r\n|\r|\n", source))
    assert all(1 <= row[0] <= row[1] <= lines for row in fingerprint(source))


def test_a_huge_file_has_a_fingerprint_of_bounded_size():
    assert len(fingerprint("x = f(x)\n" * 100_000)) == 1500
