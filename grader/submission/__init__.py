"""From what was handed in to a program that can run."""
