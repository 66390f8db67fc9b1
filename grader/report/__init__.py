"""A result, shown."""
