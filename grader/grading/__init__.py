"""From a spec and a submission to a result."""
