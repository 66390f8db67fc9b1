"""The grader packed up with one spec, for Gradescope and for students."""
