"""The binary that PLYWORKS names, or else the release build, against other programs."""

import json
import os
import subprocess
from pathlib import Path

import pytest

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[2] / "target"))


class Plyworks:
    path = os.environ.get("PLYWORKS", str(TARGET / "release/plyworks"))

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
