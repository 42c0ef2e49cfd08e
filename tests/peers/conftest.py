"""The release binary against other programs. See docs/architecture.md."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Plyworks:
    path = str(Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release/plyworks")

    def __call__(self, *args):
        """The lines of JSON from a run that must go well."""
        command = [self.path, *map(str, args), "--json"]
        run = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert (run.returncode, run.stderr) == (0, "")
        return [json.loads(line) for line in run.stdout.splitlines()]


@pytest.fixture
def plyworks():
    return Plyworks()


@pytest.fixture
def data():
    if "PLYWORKS_TEST_DATA" not in os.environ:
        pytest.skip("PLYWORKS_TEST_DATA is not set")
    return Path(os.environ["PLYWORKS_TEST_DATA"])
