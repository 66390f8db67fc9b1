"""Comparing a class's fingerprints, in time that grows in step with the class."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from grader.checks.similarity.fingerprints import RUNS, Fingerprint

# Tokens. Programs smaller than this, about fifteen statements, are alike by chance.
_LEAST_EVIDENCE = 70
# Of their own code, the share that two programs must have in common to be reported.
_LEAST_SHARE = 0.7
# Of their runs, the share that near copies have in common: they differ in a statement or two.
_NEAR_COPY = 0.6
# Fewer runs than these, beyond what most of the class has or in common with another program, show nothing.
_LEAST_OWN_RUNS = 30
_LEAST_SHARED_RUNS = 8
# A run in more unrelated programs than this is an idiom. It also bounds the work for each run.
_MOST_HOLDERS = 8
# How many runs of a program are looked up to find its near copies, and how many programs are compared with it.
_PROBES = 6
_CANDIDATES = 10


@dataclass(frozen=True)
class SimilarPair:
    """Two programs that are alike. `share` is how much of the smaller one's own code is also in the other."""

    first: str
    second: str
    share: float
    first_lines: tuple[int, ...]
    second_lines: tuple[int, ...]
    # More near copies of the same program. A group is one entry, not an entry for each two of its members.
    others: tuple[str, ...] = ()


def similar_pairs(fingerprints: Mapping[str, Fingerprint]) -> list[SimilarPair]:
    """The most alike come first. The order of `fingerprints` makes no difference."""
    copies: dict[frozenset[int], list[str]] = defaultdict(list)
    for name in sorted(fingerprints):
        if sum(row[2] for row in fingerprints[name]) >= _LEAST_EVIDENCE:
            copies[frozenset(run for row in fingerprints[name] for run in row[3:])].append(name)
    families = _families(copies)

    pairs = []
    for runs, (first, *rest) in families.items():
        if rest:
            shared = runs.intersection(run for row in fingerprints[rest[0]] for run in row[3:])
            pair, _ = _compare(first, rest[0], fingerprints, shared, None)
            pairs.append(replace(pair, others=tuple(rest[1:])))
    pairs += _edited_copies(families, fingerprints)
    return sorted(pairs, key=lambda pair: (-pair.share, -len(pair.others), pair.first, pair.second))


def _families(copies: Mapping[frozenset[int], list[str]]) -> dict[frozenset[int], list[str]]:
    """Put near copies together, so that a program which is passed around is not taken for what everybody writes."""
    holders = Counter(run for runs in copies for run in runs)
    most = max(4, len(copies) // 2)
    dictated = {run for run, amount in holders.items() if amount > most}
    families: dict[frozenset[int], list[str]] = {}
    founders: dict[int, list[frozenset[int]]] = defaultdict(list)
    for runs, names in copies.items():
        own = runs - dictated
        # Two sets that are nearly equal nearly always share one of their smallest hashes.
        probes = sorted(own)[:_PROBES] if len(own) >= _LEAST_OWN_RUNS else []
        likely = Counter(founder for run in probes for founder in founders[run][-4 * _CANDIDATES :])
        for founder, _ in likely.most_common(_CANDIDATES):
            if len(own & founder) >= _NEAR_COPY * len(own | (founder - dictated)):
                families[founder] += names
                break
        else:
            families[runs] = list(names)
            for run in probes:
                founders[run].append(runs)
    return families


def _edited_copies(
    families: Mapping[frozenset[int], list[str]], fingerprints: Mapping[str, Fingerprint]
) -> Iterator[SimilarPair]:
    """Pairs that share much code which hardly anybody else has."""
    names = [members[0] for members in families.values()]
    programs = list(families)
    holders: dict[int, list[int]] = defaultdict(list)
    for index, runs in enumerate(programs):
        for run in runs:
            holders[run].append(index)
    most = max(2, min(_MOST_HOLDERS, len(programs) // 4))
    rare = {run for run, indexes in holders.items() if len(indexes) <= most}
    for index, runs in enumerate(programs):
        own = runs & rare
        sharers = Counter(other for run in sorted(own) for other in holders[run] if other > index)
        for other, amount in sharers.most_common(_CANDIDATES):
            if amount < _LEAST_SHARED_RUNS:
                break
            pair, evidence = _compare(names[index], names[other], fingerprints, own & programs[other], rare)
            if pair.share >= _LEAST_SHARE and evidence >= _LEAST_EVIDENCE:
                yield pair


def _compare(
    first: str,
    second: str,
    fingerprints: Mapping[str, Fingerprint],
    shared: Collection[int],
    counted: Collection[int] | None,
) -> tuple[SimilarPair, int]:
    """The pair, and how many tokens match. Only statements in a `counted` run are a program's own."""
    matched, own, lines = [], [], []
    for name in (first, second):
        program = fingerprints[name]
        rows = _covered(program, shared)
        matched.append(sum(row[2] for row in rows))
        own.append(sum(row[2] for row in _covered(program, counted)))
        lines.append(tuple(sorted({line for row in rows for line in range(row[0], row[1] + 1)})))
    share = round(min(matched) / max(1, min(own)), 2)
    return SimilarPair(first, second, share, lines[0], lines[1]), min(matched)


def _covered(program: Fingerprint, runs: Collection[int] | None) -> Fingerprint:
    """The statements that are part of any of these runs."""
    rows, end = [], 0
    for start, row in enumerate(program):
        for length, run in zip(RUNS, row[3:], strict=False):
            if runs is None or run in runs:
                end = max(end, start + length)
        if start < end:
            rows.append(row)
    return rows
