"""Tools for writing a spec and coming to trust it."""
