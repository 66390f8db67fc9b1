"""The labelled programs."""

from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[1]
CLASS = ROOT / "sample_submissions"


def labels(spec: str) -> dict[Path, str]:
    folder = CLASS if spec == "pa04" else ROOT / "tests" / "samples" / spec
    entries = yaml.safe_load((folder / "labels.yaml").read_text(encoding="utf-8"))
    return {folder / name: entry["label"] for name, entry in sorted(entries.items())}


def correct(spec: str) -> list[Path]:
    return [path for path, label in labels(spec).items() if label == "correct"]


def plays_rightly(label: str) -> bool:
    return label in ("correct", "paperwork")
