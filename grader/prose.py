"""Numbers, lists and suggestions as every message words them."""

from collections.abc import Iterable, Sequence

_LONGEST_NAME = 100


def counted(amount: float, noun: str) -> str:
    return f"{round(amount, 2):,.10g} {noun}{'' if round(amount, 2) == 1 else 's'}"


def joined(parts: Sequence[str], word: str) -> str:
    """All of them, as in "a, b or c"."""
    return f" {word} ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def listed(names: Iterable[str], most: int = 8) -> str:
    """Names for a sentence, however many and long they are: "a, b and 7 more"."""
    shown = [name if len(name) <= _LONGEST_NAME else f"{name[:40]}...{name[-40:]}" for name in names]
    if len(shown) > most:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return joined(shown, "and")


def in_full(names: Iterable[str]) -> str:
    """The end of a notice that somebody must work through. No name is left out, and any may hold a comma."""
    return "; ".join(names) + "."


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Empty when none is near."""
    from difflib import get_close_matches

    close = get_close_matches(word, list(choices), n=1)
    return f'Did you mean "{close[0]}"?' if close else ""


def suggest(word: str, choices: Iterable[str]) -> str:
    """The cure for an unknown name."""
    known = sorted(choices)
    if not known:
        return "None is defined."
    return did_you_mean(word, known) or f"Use one of: {', '.join(known)}."
