"""Programs that stay alike after renaming, re-commenting, reformatting and moving functions about.

This is evidence for a person, and never part of a score. What a handout dictates is discounted in two ways: the text
of strings is ignored, and code that much of the class has is not counted at all.

No library fits. copydetect and compare50 need numpy, which the pure-Python kit and bundle cannot carry; pycode-similar
is unmaintained, compares every pair and needs code that parses; mosspy sends students' work to a server.
"""

from grader.checks.similarity.fingerprints import Fingerprint, fingerprint
from grader.checks.similarity.pairs import SimilarPair, similar_pairs

__all__ = ["Fingerprint", "SimilarPair", "fingerprint", "similar_pairs"]
