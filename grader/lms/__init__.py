"""Downloads in; gradebooks and feedback out."""
