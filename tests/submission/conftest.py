import io
import warnings
import zipfile

import pytest


@pytest.fixture
def zipped():
    """Make a zip of (name, bytes) pairs, with each name stored exactly as given."""

    def make(files, method=zipfile.ZIP_DEFLATED):
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # a repeated name is on purpose
            for name, data in files.items() if isinstance(files, dict) else files:
                info = name
                if isinstance(name, str):
                    info = zipfile.ZipInfo()
                    info.filename = name
                archive.writestr(info, data, method)
        return stream.getvalue()

    return make


@pytest.fixture
def folder(tmp_path):
    """Make the folder "ada" with these files in it."""

    def make(files):
        root = tmp_path / "ada"
        root.mkdir(exist_ok=True)
        for name, data in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return root

    return make
