"""Gradescope's layout, set up once and run many times, as its image is."""

import io
import json
import shutil
import tempfile
import zipfile
from contextlib import contextmanager
from pathlib import Path

from grader.shipping.bundle import build_bundle
from tests.helpers import edited, run


class Image:
    def __init__(self, root, variables):
        self.root, self.variables, self.printed = root, variables, ""

    def script(self, path):
        done = run(path, cwd=self.root, AUTOGRADER_ROOT=str(self.root), **self.variables)
        self.printed = done.stdout + done.stderr
        assert done.returncode == 0, self.printed

    def grade(self, work, metadata=None):
        """`work` is a folder, files by name, or the text of game.py."""
        submission, metadata_file = self.root / "submission", self.root / "submission_metadata.json"
        for folder in (submission, self.root / "results"):
            shutil.rmtree(folder, ignore_errors=True)
        if isinstance(work, Path):
            shutil.copytree(work, submission)
        else:
            submission.mkdir()
            for name, text in (work if isinstance(work, dict) else {"game.py": work}).items():
                (submission / name).write_text(text, encoding="utf-8")
        metadata_file.unlink(missing_ok=True)
        if metadata is not None:
            metadata_file.write_bytes(metadata if isinstance(metadata, bytes) else json.dumps(metadata).encode())
        self.script(self.root / "run_autograder")
        text = (self.root / "results" / "results.json").read_text(encoding="utf-8")
        results = json.loads(text, parse_constant=_refuse)
        assert results["output_format"] == results["test_output_format"] == results["test_name_format"] == "text"
        assert isinstance(results["score"], int | float)
        return results

    @contextmanager
    def patched(self, code):
        """Run `code` in the grader's process before it starts."""
        main, start = self.root / "source" / "main.py", "    from grader.shipping"
        original = main.read_text(encoding="utf-8")
        main.write_text(edited(original, start, f"    {code}\n{start}"), encoding="utf-8")
        try:
            yield
        finally:
            main.write_text(original, encoding="utf-8")


def _refuse(constant):
    raise ValueError(f"{constant} is no JSON")


@contextmanager
def image_of(spec, minutes=10, **variables):
    # Not under pytest's folder, which only its owner may enter: /autograder is open to all.
    with tempfile.TemporaryDirectory(prefix="autograder-") as folder:
        root = Path(folder)
        root.chmod(0o755)
        with zipfile.ZipFile(io.BytesIO(build_bundle(spec, minutes))) as bundle:
            for entry in bundle.infolist():
                Path(bundle.extract(entry, root / "source")).chmod(entry.external_attr >> 16 & 0o777)
        shutil.copy(root / "source" / "run_autograder", root)
        image = Image(root, variables)
        image.script(root / "source" / "setup.sh")
        yield image
