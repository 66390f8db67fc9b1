"""What is graded without running the program."""
