"""YAML to a typed, frozen Spec."""
