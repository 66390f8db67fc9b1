"""How the grader's own processes collect garbage."""

import gc


def collect_seldom() -> None:
    """What is known of the reference is many small objects that live long, so collecting often is wasted time."""
    gc.set_threshold(50_000)
