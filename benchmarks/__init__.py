"""Measures the grader beside check50, and against its targets. Linux only. Run `make bench`."""
